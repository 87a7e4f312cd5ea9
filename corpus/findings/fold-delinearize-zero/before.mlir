module {
  func.func @f() -> index {
    %c0 = arith.constant 0 : index
    %c0_0 = arith.constant 0 : index
    %0:3 = affine.delinearize_index %c0_0 into (1, %c0_0, %c0) : index, index, index
    return %0#0 : index
  }
}
