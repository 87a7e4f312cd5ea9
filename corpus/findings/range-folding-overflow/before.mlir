module {
  func.func @f(%arg0: i8, %arg1: i8, %arg2: i8, %arg3: i8) -> i8 {
    %0 = scf.for %arg4 = %arg0 to %arg3 step %arg1 iter_args(%arg5 = %arg2) -> (i8)  : i8 {
      %1 = arith.addi %arg4, %arg1 : i8
      scf.yield %1 : i8
    }
    return %0 : i8
  }
}
