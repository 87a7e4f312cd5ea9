#map = affine_map<(d0, d1, d2) -> (d2, d0, d1)>
module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index) -> i8 {
    %cst = arith.constant dense<0> : tensor<2x2x1xi8>
    %cst_0 = arith.constant dense<0> : vector<2x2x1xi8>
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_write %cst_0, %cst[%c0, %c0, %c0] {permutation_map = #map} : vector<2x2x1xi8>, tensor<2x2x1xi8>
    %extracted = tensor.extract %0[%arg1, %arg0, %arg2] : tensor<2x2x1xi8>
    return %extracted : i8
  }
}
