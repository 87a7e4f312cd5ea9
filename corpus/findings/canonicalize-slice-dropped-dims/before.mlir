module {
  func.func @f(%arg0: index, %arg1: tensor<?x?x1xi8>) -> tensor<1x?xi8> {
    %c0 = arith.constant 0 : index
    %extracted_slice = tensor.extract_slice %arg1[0, 0, 0] [1, %arg0, 1] [1, 1, %c0] : tensor<?x?x1xi8> to tensor<1x?xi8>
    return %extracted_slice : tensor<1x?xi8>
  }
}
