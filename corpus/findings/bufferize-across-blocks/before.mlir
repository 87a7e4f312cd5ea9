module {
  func.func @f(%arg0: tensor<1x1xi8>, %arg1: i8, %arg2: index) -> tensor<1x1xi8> {
    cf.br ^bb1(%arg0 : tensor<1x1xi8>)
  ^bb1(%0: tensor<1x1xi8>):  // pred: ^bb0
    %inserted = tensor.insert %arg1 into %0[%arg2, %arg2] : tensor<1x1xi8>
    return %arg0 : tensor<1x1xi8>
  }
}
