module {
  func.func @f(%arg0: i1, %arg1: i8, %arg2: i8) -> i8 {
    cf.cond_br %arg0, ^bb1(%arg1 : i8), ^bb1(%arg2 : i8)
  ^bb1(%0: i8):  // 2 preds: ^bb0, ^bb0
    return %arg1 : i8
  }
}
