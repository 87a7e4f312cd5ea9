module {
  func.func @f(%arg0: i8, %arg1: i8, %arg2: index, %arg3: index, %arg4: index) {
    %c0 = arith.constant 0 : index
    %c0_0 = arith.constant 0 : index
    %c0_1 = arith.constant 0 : index
    %0 = scf.for %arg5 = %arg4 to %arg2 step %arg3 iter_args(%arg6 = %arg0) -> (i8) {
      %1 = scf.for %arg7 = %c0_1 to %c0_0 step %c0 iter_args(%arg8 = %arg6) -> (i8) {
        scf.yield %arg1 : i8
      }
      scf.yield %1 : i8
    }
    return
  }
}
