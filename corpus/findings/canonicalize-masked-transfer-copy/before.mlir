module {
  func.func @f(%arg0: f32, %arg1: index) -> f32 {
    %cst = arith.constant dense<false> : vector<1xi1>
    %cst_0 = arith.constant dense<0.000000e+00> : tensor<1xf32>
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_read %cst_0[%c0], %arg0, %cst : tensor<1xf32>, vector<1xf32>
    %1 = vector.transfer_write %0, %cst_0[%c0] : vector<1xf32>, tensor<1xf32>
    %extracted = tensor.extract %1[%arg1] : tensor<1xf32>
    return %extracted : f32
  }
}
