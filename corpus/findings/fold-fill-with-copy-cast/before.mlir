module {
  func.func @f(%arg0: f32, %arg1: index, %arg2: f32, %arg3: f32) -> f32 {
    %cst = arith.constant dense<-1> : tensor<1xi8>
    %cst_0 = arith.constant dense<0.000000e+00> : tensor<1xf32>
    %0 = linalg.fill ins(%arg0 : f32) outs(%cst_0 : tensor<1xf32>) -> tensor<1xf32>
    %1 = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%cst : tensor<1xi8>) outs(%0 : tensor<1xf32>) -> tensor<1xf32>
    %extracted = tensor.extract %1[%arg1] : tensor<1xf32>
    return %extracted : f32
  }
}
