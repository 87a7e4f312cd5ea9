module {
  func.func @f(%arg0: f32, %arg1: index, %arg2: index, %arg3: index, %arg4: index) -> f32 {
    %cst = arith.constant dense<0.000000e+00> : tensor<1x2x2x2xf32>
    %cst_0 = arith.constant dense<0.000000e+00> : tensor<1x2x2xf32>
    %pack = linalg.pack %cst_0 padding_value(%arg0 : f32) inner_dims_pos = [0] inner_tiles = [2] into %cst : tensor<1x2x2xf32> -> tensor<1x2x2x2xf32>
    %extracted = tensor.extract %pack[%arg4, %arg2, %arg1, %arg3] : tensor<1x2x2x2xf32>
    return %extracted : f32
  }
}
