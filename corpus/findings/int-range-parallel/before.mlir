module {
  func.func @f(%arg0: i8, %arg1: index, %arg2: index, %arg3: i8, %arg4: i8, %arg5: i8, %arg6: index, %arg7: i8, %arg8: i8) -> i8 {
    %c0_i8 = arith.constant 0 : i8
    %0 = scf.for %arg9 = %arg5 to %arg4 step %arg3 iter_args(%arg10 = %c0_i8) -> (i8)  : i8 {
      %1 = scf.parallel (%arg11) = (%arg2) to (%arg1) step (%arg6) init (%arg0) -> i8 {
        scf.reduce(%arg7 : i8) {
        ^bb0(%arg12: i8, %arg13: i8):
          scf.reduce.return %arg8 : i8
        }
      }
      scf.yield %1 : i8
    }
    return %0 : i8
  }
}
