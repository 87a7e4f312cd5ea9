module {
  func.func @f(%arg0: i1, %arg1: tensor<1xi8>, %arg2: tensor<1xi8>) {
    cf.cond_br %arg0, ^bb1(%arg1 : tensor<1xi8>), ^bb2
  ^bb1(%0: tensor<1xi8>):  // 2 preds: ^bb0, ^bb1
    %1 = arith.select %arg0, %0, %arg2 : tensor<1xi8>
    cf.br ^bb1(%1 : tensor<1xi8>)
  ^bb2:  // pred: ^bb0
    return
  }
}
