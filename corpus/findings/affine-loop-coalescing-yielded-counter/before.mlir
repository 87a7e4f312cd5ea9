module {
  func.func @f(%arg0: i8, %arg1: i8, %arg2: i8, %arg3: i8, %arg4: i8, %arg5: i8, %arg6: i8, %arg7: i8, %arg8: i8) {
    %c1_i8 = arith.constant 1 : i8
    %c0_i8 = arith.constant 0 : i8
    %0:3 = scf.for %arg9 = %arg8 to %arg5 step %arg2 iter_args(%arg10 = %arg6, %arg11 = %arg0, %arg12 = %arg7) -> (i8, i8, i8)  : i8 {
      %1:3 = scf.for %arg13 = %c0_i8 to %arg1 step %c1_i8 iter_args(%arg14 = %arg10, %arg15 = %arg11, %arg16 = %arg12) -> (i8, i8, i8)  : i8 {
        scf.yield %arg3, %arg4, %arg13 : i8, i8, i8
      }
      scf.yield %1#0, %1#1, %1#2 : i8, i8, i8
    }
    return
  }
}
