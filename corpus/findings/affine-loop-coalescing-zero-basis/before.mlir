module {
  func.func @f(%arg0: index, %arg1: i8, %arg2: index, %arg3: i8, %arg4: index, %arg5: index, %arg6: index) {
    %0 = scf.for %arg7 = %arg2 to %arg4 step %arg5 iter_args(%arg8 = %arg1) -> (i8) {
      %1 = scf.for %arg9 = %arg0 to %arg0 step %arg6 iter_args(%arg10 = %arg8) -> (i8) {
        scf.yield %arg3 : i8
      }
      scf.yield %1 : i8
    }
    return
  }
}
