module {
  func.func @f() -> i1 {
    %c-32768_i16 = arith.constant -32768 : i16
    %c2_i16 = arith.constant 2 : i16
    %c0_i16 = arith.constant 0 : i16
    %0 = arith.ceildivsi %c-32768_i16, %c2_i16 : i16
    %1 = arith.cmpi slt, %0, %c0_i16 : i16
    return %1 : i1
  }
}
