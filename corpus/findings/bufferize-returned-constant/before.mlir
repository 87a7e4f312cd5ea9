module {
  func.func private @callee0() -> tensor<3x2x3xi8> {
    %cst = arith.constant dense<0> : tensor<3x2x3xi8>
    return %cst : tensor<3x2x3xi8>
  }
  func.func @f(%arg0: i8, %arg1: index) {
    %0 = call @callee0() : () -> tensor<3x2x3xi8>
    %extracted_slice = tensor.extract_slice %0[0, 0, 0] [3, 2, 1] [1, 1, 1] : tensor<3x2x3xi8> to tensor<3x2xi8>
    %inserted = tensor.insert %arg0 into %extracted_slice[%arg1, %arg1] : tensor<3x2xi8>
    return
  }
}
