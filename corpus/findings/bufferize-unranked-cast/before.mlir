module {
  func.func private @callee0(%arg0: tensor<1x1xf32>) -> tensor<1x1xf32> {
    %cast = tensor.cast %arg0 : tensor<1x1xf32> to tensor<*xf32>
    %cast_0 = tensor.cast %cast : tensor<*xf32> to tensor<1x1xf32>
    return %cast_0 : tensor<1x1xf32>
  }
  func.func @f(%arg0: tensor<1x1xf32>) -> tensor<1x1xf32> {
    %0 = call @callee0(%arg0) : (tensor<1x1xf32>) -> tensor<1x1xf32>
    return %0 : tensor<1x1xf32>
  }
}
