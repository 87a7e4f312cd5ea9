module {
  func.func @f(%arg0: i8, %arg1: index, %arg2: index, %arg3: index, %arg4: i8) -> i8 {
    %0 = scf.for %arg5 = %arg2 to %arg3 step %arg1 iter_args(%arg6 = %arg0) -> (i8) {
      scf.yield %arg4 : i8
    }
    return %0 : i8
  }
}
