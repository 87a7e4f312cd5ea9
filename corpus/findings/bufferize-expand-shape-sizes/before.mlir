module {
  func.func @f(%arg0: tensor<1x1xi8>) {
    %expanded = tensor.expand_shape %arg0 [[0, 1], [2]] output_shape [0, 0, 0] : tensor<1x1xi8> into tensor<1x1x1xi8>
    return
  }
}
