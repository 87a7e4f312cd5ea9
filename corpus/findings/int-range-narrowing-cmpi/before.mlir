module {
  func.func @f(%arg0: i32) -> i1 {
    %c255_i32 = arith.constant 255 : i32
    %c0_i32 = arith.constant 0 : i32
    %0 = arith.andi %arg0, %c255_i32 : i32
    %1 = arith.cmpi slt, %0, %c0_i32 : i32
    return %1 : i1
  }
}
