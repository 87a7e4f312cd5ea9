module {
  func.func @f(%arg0: i8) -> i8 {
    %c1_i8 = arith.constant 1 : i8
    %0 = arith.andi %arg0, %c1_i8 : i8
    %1 = arith.maxsi %0, %c1_i8 : i8
    return %1 : i8
  }
}
