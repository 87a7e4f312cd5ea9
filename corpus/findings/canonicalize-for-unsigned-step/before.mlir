module {
  func.func @f(%arg0: i8, %arg1: i8, %arg2: i8, %arg3: i8) -> i8 {
    %c-1_i8 = arith.constant -1 : i8
    %0 = scf.for unsigned %arg4 = %arg2 to %arg1 step %c-1_i8 iter_args(%arg5 = %arg0) -> (i8)  : i8 {
      scf.yield %arg3 : i8
    }
    return %0 : i8
  }
}
