module {
  func.func @f(%arg0: index) {
    affine.for %arg1 = 0 to 0 {
      %0 = affine.for %arg2 = 0 to 0 iter_args(%arg3 = %arg1) -> (index) {
        affine.yield %arg0 : index
      }
    }
    return
  }
}
