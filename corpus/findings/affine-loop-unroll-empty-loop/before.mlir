module {
  func.func @f(%arg0: i8, %arg1: index, %arg2: i8, %arg3: i8) -> i8 {
    %0 = affine.for %arg4 = %arg1 to 0 iter_args(%arg5 = %arg2) -> (i8) {
      %1 = arith.addi %arg3, %arg0 : i8
      affine.yield %1 : i8
    }
    return %0 : i8
  }
}
