module {
  func.func @f(%arg0: tensor<1xi8>, %arg1: i1, %arg2: tensor<1xi8>) {
    cf.cond_br %arg1, ^bb1(%arg2 : tensor<1xi8>), ^bb1(%arg0 : tensor<1xi8>)
  ^bb1(%0: tensor<1xi8>):  // 2 preds: ^bb0, ^bb0
    return
  }
}
