module {
  func.func @f(%arg0: i8, %arg1: i8, %arg2: i8, %arg3: i8) -> i8 {
    %0:2 = affine.for %arg4 = 0 to 2 iter_args(%arg5 = %arg1, %arg6 = %arg0) -> (i8, i8) {
      %1 = arith.addi %arg3, %arg2 : i8
      affine.yield %arg6, %1 : i8, i8
    }
    return %0#0 : i8
  }
}
