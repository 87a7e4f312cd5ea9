module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: index, %arg4: index) -> index {
    %0 = scf.for %arg5 = %arg1 to %arg0 step %arg2 iter_args(%arg6 = %arg3) -> (index) {
      %1 = scf.for %arg7 = %arg1 to %arg5 step %arg2 iter_args(%arg8 = %arg3) -> (index) {
        scf.yield %arg4 : index
      }
      %2 = arith.addi %arg6, %1 : index
      scf.yield %2 : index
    }
    return %0 : index
  }
}
