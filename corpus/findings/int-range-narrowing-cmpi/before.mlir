module {
  func.func @f(%arg0: i8) -> i1 {
    %c0_i32 = arith.constant 0 : i32
    %0 = arith.extui %arg0 : i8 to i32
    %1 = arith.cmpi slt, %0, %c0_i32 : i32
    return %1 : i1
  }
}
