module {
  func.func @f(%arg0: i8, %arg1: i8) -> i8 {
    %0:2 = scf.execute_region -> (i8, i8) {
      cf.br ^bb1(%arg0 : i8)
    ^bb1(%1: i8):  // pred: ^bb0
      scf.yield %1, %arg1 : i8, i8
    }
    return %0#1 : i8
  }
}
