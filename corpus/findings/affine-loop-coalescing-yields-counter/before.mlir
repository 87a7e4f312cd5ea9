module {
  func.func @f(%arg0: index) -> index {
    %0 = affine.for %arg1 = 0 to 1 iter_args(%arg2 = %arg0) -> (index) {
      affine.for %arg3 = 0 to 2 {
      }
      affine.yield %arg1 : index
    }
    return %0 : index
  }
}
