module {
  func.func @f(%arg0: i8, %arg1: i8, %arg2: i8, %arg3: i8, %arg4: i8, %arg5: i8, %arg6: i8) -> i8 {
    %0:2 = scf.for %arg7 = %arg2 to %arg1 step %arg3 iter_args(%arg8 = %arg5, %arg9 = %arg0) -> (i8, i8)  : i8 {
      %1:2 = scf.for %arg10 = %arg2 to %arg1 step %arg3 iter_args(%arg11 = %arg8, %arg12 = %arg9) -> (i8, i8)  : i8 {
        %2 = arith.addi %arg6, %arg8 : i8
        scf.yield %2, %arg4 : i8, i8
      }
      scf.yield %1#0, %1#1 : i8, i8
    }
    return %0#0 : i8
  }
}
