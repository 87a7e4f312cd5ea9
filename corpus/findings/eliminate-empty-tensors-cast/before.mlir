module {
  func.func @f(%arg0: tensor<?x2x?xi8>) {
    %0 = tensor.empty() : tensor<1x2xi8>
    %cast = tensor.cast %0 : tensor<1x2xi8> to tensor<?x?xi8>
    %cast_0 = tensor.cast %cast : tensor<?x?xi8> to tensor<2x1xi8>
    %inserted_slice = tensor.insert_slice %cast_0 into %arg0[0, 0, 0] [1, 2, 1] [1, 1, 1] : tensor<2x1xi8> into tensor<?x2x?xi8>
    return
  }
}
