module {
  func.func @f(%arg0: index, %arg1: i1) {
    %cst = arith.constant dense<0.000000e+00> : tensor<3x3xf32>
    cf.cond_br %arg1, ^bb1, ^bb2
  ^bb1:  // 2 preds: ^bb0, ^bb1
    %0 = tensor.empty() : tensor<3x1xf32>
    %inserted_slice = tensor.insert_slice %0 into %cst[%arg0, 0] [3, 1] [1, 1] : tensor<3x1xf32> into tensor<3x3xf32>
    cf.br ^bb1
  ^bb2:  // pred: ^bb0
    return
  }
}
