module {
  func.func @f(%arg0: i8, %arg1: i64, %arg2: i64, %arg3: i64, %arg4: i64, %arg5: i64, %arg6: i64, %arg7: i8, %arg8: i8, %arg9: i8, %arg10: i8, %arg11: i8) {
    %0:3 = scf.for %arg12 = %arg4 to %arg3 step %arg2 iter_args(%arg13 = %arg7, %arg14 = %arg11, %arg15 = %arg0) -> (i8, i8, i8)  : i64 {
      %1:3 = scf.for unsigned %arg16 = %arg1 to %arg6 step %arg5 iter_args(%arg17 = %arg13, %arg18 = %arg14, %arg19 = %arg15) -> (i8, i8, i8)  : i64 {
        scf.yield %arg8, %arg9, %arg10 : i8, i8, i8
      }
      scf.yield %1#0, %1#1, %1#2 : i8, i8, i8
    }
    return
  }
}
