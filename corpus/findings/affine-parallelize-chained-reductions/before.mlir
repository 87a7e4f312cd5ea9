module {
  func.func @f(%arg0: i8, %arg1: i8, %arg2: i8, %arg3: i8, %arg4: i8) {
    %0 = affine.for %arg5 = 0 to 0 iter_args(%arg6 = %arg1) -> (i8) {
      %2 = arith.addi %arg6, %arg2 : i8
      affine.yield %2 : i8
    }
    %1:2 = affine.for %arg5 = 0 to 0 iter_args(%arg6 = %arg4, %arg7 = %arg0) -> (i8, i8) {
      %2 = arith.addi %arg6, %0 : i8
      %3 = arith.addi %arg7, %arg3 : i8
      affine.yield %2, %3 : i8, i8
    }
    return
  }
}
