module {
  func.func @f(%arg0: i8) -> i8 {
    %c0_i8 = arith.constant 0 : i8
    return %arg0 : i8
  ^bb1:  // no predecessors
    return %c0_i8 : i8
  }
}
