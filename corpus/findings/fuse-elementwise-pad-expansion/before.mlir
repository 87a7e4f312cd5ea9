module {
  func.func @f(%arg0: tensor<?xi8>, %arg1: i8, %arg2: index) -> tensor<1x?xi8> {
    %dim = tensor.dim %arg0, %arg2 : tensor<?xi8>
    %padded = tensor.pad %arg0 low[0] high[0] {
    ^bb0(%arg3: index):
      tensor.yield %arg1 : i8
    } : tensor<?xi8> to tensor<?xi8>
    %expanded = tensor.expand_shape %padded [[0, 1]] output_shape [1, %dim] : tensor<?xi8> into tensor<1x?xi8>
    return %expanded : tensor<1x?xi8>
  }
}
