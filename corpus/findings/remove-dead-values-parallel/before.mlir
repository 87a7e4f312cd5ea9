module {
  func.func @f(%arg0: i1, %arg1: index, %arg2: index, %arg3: index, %arg4: i1, %arg5: index) {
    %false = arith.constant false
    %0 = scf.parallel (%arg6) = (%arg3) to (%arg2) step (%arg1) init (%arg0) -> i1 {
      scf.reduce(%false : i1) {
      ^bb0(%arg7: i1, %arg8: i1):
        scf.reduce.return %arg4 : i1
      }
    }
    cf.br ^bb1(%arg5 : index)
  ^bb1(%1: index):  // pred: ^bb0
    cf.cond_br %0, ^bb2, ^bb2
  ^bb2:  // 2 preds: ^bb1, ^bb1
    return
  }
}
