module {
  func.func @f(%arg0: i3, %arg1: i3, %arg2: i3, %arg3: i3) -> i3 {
    %c-3_i3 = arith.constant -3 : i3
    %0:2 = scf.for unsigned %arg4 = %arg2 to %c-3_i3 step %arg1 iter_args(%arg5 = %arg3, %arg6 = %arg0) -> (i3, i3)  : i3 {
      scf.yield %arg6, %arg4 : i3, i3
    }
    return %0#0 : i3
  }
}
