module {
  func.func @f(%arg0: i8, %arg1: index) -> i8 {
    %cst = arith.constant dense<false> : vector<1xi1>
    %cst_0 = arith.constant dense<0> : vector<1xi8>
    %cst_1 = arith.constant dense<0> : tensor<1xi8>
    %0 = vector.transfer_write %cst_0, %cst_1[%arg1] {in_bounds = [true]} : vector<1xi8>, tensor<1xi8>
    %1 = vector.mask %cst { vector.transfer_read %0[%arg1], %arg0 : tensor<1xi8>, vector<1xi8> } : vector<1xi1> -> vector<1xi8>
    %2 = vector.extract %1[0] : i8 from vector<1xi8>
    return %2 : i8
  }
}
