module {
  func.func private @callee0() -> tensor<1xi8> {
    %cst = arith.constant dense<0> : tensor<1xi8>
    return %cst : tensor<1xi8>
  }
  func.func @f(%arg0: index) {
    %cst = arith.constant dense<0> : tensor<1xi8>
    %cast = tensor.cast %cst : tensor<1xi8> to tensor<?xi8>
    %0 = call @callee0() : () -> tensor<1xi8>
    %inserted_slice = tensor.insert_slice %cast into %0[0] [%arg0] [1] : tensor<?xi8> into tensor<1xi8>
    return
  }
}
