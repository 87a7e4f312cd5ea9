module {
  func.func @f(%arg0: index, %arg1: index) -> i8 {
    %cst = arith.constant dense<1> : vector<1xi8>
    %cst_0 = arith.constant dense<0> : tensor<1xi8>
    %cst_1 = arith.constant dense<false> : vector<1xi1>
    %0 = vector.transfer_write %cst, %cst_0[%arg0] : vector<1xi8>, tensor<1xi8>
    %1 = vector.mask %cst_1 { vector.transfer_write %cst, %0[%arg0] : vector<1xi8>, tensor<1xi8> } : vector<1xi1> -> tensor<1xi8>
    %extracted = tensor.extract %1[%arg1] : tensor<1xi8>
    return %extracted : i8
  }
}
