module {
  func.func @f(%arg0: i1, %arg1: i1, %arg2: i32, %arg3: i32) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    cf.cond_br %arg0, ^bb1(%c0_i32 : i32), ^bb3
  ^bb1(%0: i32):  // pred: ^bb0
    cf.cond_br %arg1, ^bb3, ^bb2(%arg3 : i32)
  ^bb2(%1: i32):  // pred: ^bb1
    return %1 : i32
  ^bb3:  // 2 preds: ^bb0, ^bb1
    return %arg2 : i32
  }
}
