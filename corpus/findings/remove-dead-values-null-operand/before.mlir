module {
  func.func @callee1(%arg0: i8) {
    return
  }
  func.func @f() {
    %c0_i8 = arith.constant 0 : i8
    call @callee1(%c0_i8) : (i8) -> ()
    return
  }
}
