module {
  func.func @f() {
    %c0_i32 = arith.constant 0 : i32
    vector.print %c0_i32 : i32
    return
  }
}
