module {
  func.func @f(%arg0: index) {
    %0 = affine.for %arg1 = 0 to 0 iter_args(%arg2 = %arg0) -> (index) {
      %1 = arith.addi %arg2, %arg1 : index
      affine.yield %1 : index
    }
    return
  }
}
