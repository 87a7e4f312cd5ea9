module {
  func.func @f(%arg0: i8, %arg1: i8, %arg2: i8, %arg3: i8, %arg4: i8) -> i8 {
    %0 = scf.for %arg5 = %arg3 to %arg2 step %arg1 iter_args(%arg6 = %arg0) -> (i8)  : i8 {
      scf.yield %arg4 : i8
    }
    return %0 : i8
  }
}
