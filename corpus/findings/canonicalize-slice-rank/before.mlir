module {
  func.func @f(%arg0: tensor<1x5x1xi8>) -> tensor<1x5xi8> {
    %c0 = arith.constant 0 : index
    %extracted_slice = tensor.extract_slice %arg0[0, %c0, 0] [1, 5, 1] [1, 1, 1] : tensor<1x5x1xi8> to tensor<1x5xi8>
    return %extracted_slice : tensor<1x5xi8>
  }
}
