module {
  func.func @f(%arg0: i1, %arg1: i1, %arg2: i1, %arg3: i1, %arg4: i1, %arg5: i1, %arg6: i1, %arg7: i1, %arg8: i1) -> i1 {
    %true = arith.constant true
    %0:3 = scf.for unsigned %arg9 = %arg0 to %arg7 step %true iter_args(%arg10 = %arg2, %arg11 = %arg3, %arg12 = %arg6) -> (i1, i1, i1)  : i1 {
      %1:3 = scf.for %arg13 = %arg8 to %arg0 step %true iter_args(%arg14 = %arg10, %arg15 = %arg11, %arg16 = %arg12) -> (i1, i1, i1)  : i1 {
        scf.yield %arg1, %arg4, %arg5 : i1, i1, i1
      }
      scf.yield %1#0, %1#1, %1#2 : i1, i1, i1
    }
    return %0#0 : i1
  }
}
