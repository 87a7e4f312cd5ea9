module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index) -> index {
    %c-9223372036854775808 = arith.constant -9223372036854775808 : index
    %c0 = arith.constant 0 : index
    %0 = scf.for %arg3 = %c-9223372036854775808 to %c0 step %arg1 iter_args(%arg4 = %arg0) -> (index) {
      scf.yield %arg2 : index
    }
    return %0 : index
  }
}
