module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: index, %arg4: index) -> index {
    %0:2 = affine.for %arg5 = %arg4 to 1 iter_args(%arg6 = %arg0, %arg7 = %arg0) -> (index, index) {
      %1 = arith.addi %arg2, %arg3 : index
      affine.yield %arg1, %1 : index, index
    }
    return %0#0 : index
  }
}
