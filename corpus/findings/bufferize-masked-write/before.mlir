module {
  func.func @f(%arg0: index, %arg1: index) -> f32 {
    %cst = arith.constant dense<false> : vector<1x1xi1>
    %cst_0 = arith.constant dense<0.000000e+00> : vector<1x1xf32>
    %cst_1 = arith.constant dense<0.000000e+00> : tensor<1x1xf32>
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_write %cst_0, %cst_1[%c0, %c0], %cst : vector<1x1xf32>, tensor<1x1xf32>
    %extracted = tensor.extract %0[%arg1, %arg0] : tensor<1x1xf32>
    return %extracted : f32
  }
}
