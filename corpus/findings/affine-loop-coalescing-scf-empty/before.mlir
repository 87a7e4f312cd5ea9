module {
  func.func @f(%arg0: i32, %arg1: i32, %arg2: i32, %arg3: i32, %arg4: i32, %arg5: i32, %arg6: i32) -> i32 {
    %0 = scf.for %arg7 = %arg0 to %arg5 step %arg2 iter_args(%arg8 = %arg6) -> (i32)  : i32 {
      %1 = scf.for %arg9 = %arg1 to %arg0 step %arg3 iter_args(%arg10 = %arg8) -> (i32)  : i32 {
        scf.yield %arg4 : i32
      }
      scf.yield %1 : i32
    }
    return %0 : i32
  }
}
