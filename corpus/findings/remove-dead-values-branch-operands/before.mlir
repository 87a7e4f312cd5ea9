module {
  func.func @f(%arg0: i32, %arg1: i32, %arg2: i32, %arg3: i32, %arg4: i32) -> i32 {
    %0 = scf.execute_region -> i32 {
      cf.switch %arg0 : i32, [
        default: ^bb1(%arg0, %arg3 : i32, i32),
        0: ^bb2,
        0: ^bb1(%arg2, %arg1 : i32, i32),
        0: ^bb1(%arg0, %arg3 : i32, i32)
      ]
    ^bb1(%1: i32, %2: i32):  // 3 preds: ^bb0, ^bb0, ^bb0
      scf.yield %2 : i32
    ^bb2:  // pred: ^bb0
      scf.yield %arg4 : i32
    }
    return %0 : i32
  }
}
