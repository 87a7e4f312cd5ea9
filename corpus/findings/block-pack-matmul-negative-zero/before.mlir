module {
  func.func @f(%arg0: index, %arg1: index) -> f32 {
    %cst = arith.constant dense<[[511.999969, 4095.99976], [-0.000000e+00, 0.000000e+00]]> : tensor<2x2xf32>
    %0 = linalg.matmul ins(%cst, %cst : tensor<2x2xf32>, tensor<2x2xf32>) outs(%cst : tensor<2x2xf32>) -> tensor<2x2xf32>
    %extracted = tensor.extract %0[%arg1, %arg0] : tensor<2x2xf32>
    return %extracted : f32
  }
}
