module {
  func.func @f(%arg0: index, %arg1: index, %arg2: i1, %arg3: index, %arg4: index, %arg5: index) -> index {
    %c0 = arith.constant 0 : index
    %0 = scf.parallel (%arg6) = (%arg4) to (%arg0) step (%arg1) init (%arg5) -> index {
      scf.reduce(%c0 : index) {
      ^bb0(%arg7: index, %arg8: index):
        scf.reduce.return %arg3 : index
      }
    }
    cf.cond_br %arg2, ^bb1, ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb0
    cf.br ^bb2
  ^bb2:  // pred: ^bb1
    return %0 : index
  }
}
