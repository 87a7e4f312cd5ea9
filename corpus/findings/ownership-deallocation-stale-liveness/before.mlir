module {
  func.func @f(%arg0: i8, %arg1: i1) {
    %0 = scf.while : () -> i8 {
      scf.condition(%arg1) %arg0 : i8
    } do {
    ^bb0(%arg2: i8):
      scf.yield
    }
    cf.br ^bb1
  ^bb1:  // pred: ^bb0
    cf.br ^bb2(%0 : i8)
  ^bb2(%1: i8):  // pred: ^bb1
    return
  }
}
