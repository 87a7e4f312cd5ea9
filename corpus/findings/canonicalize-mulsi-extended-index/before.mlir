module {
  func.func @f(%arg0: index) -> index {
    %c1 = arith.constant 1 : index
    %low, %high = arith.mulsi_extended %arg0, %c1 : index
    return %high : index
  }
}
