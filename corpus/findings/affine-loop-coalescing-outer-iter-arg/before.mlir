module {
  func.func @f(%arg0: i8, %arg1: i8, %arg2: i8, %arg3: i8, %arg4: i8, %arg5: i8, %arg6: i8, %arg7: i8) -> i8 {
    %0 = scf.for %arg8 = %arg1 to %arg0 step %arg3 iter_args(%arg9 = %arg4) -> (i8)  : i8 {
      %1 = scf.for %arg10 = %arg6 to %arg7 step %arg2 iter_args(%arg11 = %arg9) -> (i8)  : i8 {
        scf.yield %arg5 : i8
      }
      scf.yield %1 : i8
    }
    return %0 : i8
  }
}
