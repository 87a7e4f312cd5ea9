module {
  func.func @f(%arg0: index, %arg1: index) {
    %0 = affine.for %arg2 = 0 to 0 iter_args(%arg3 = %arg0) -> (index) {
      %1 = arith.addi %arg3, %arg1 : index
      affine.yield %1 : index
    }
    return
  }
}
