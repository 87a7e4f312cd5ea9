#map = affine_map<(d0, d1) -> (d0)>
module {
  func.func @f(%arg0: i8, %arg1: index) -> i8 {
    %cst = arith.constant dense<[1, 2]> : vector<2xi8>
    %cst_0 = arith.constant dense<0> : tensor<2x1xi8>
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %0 = vector.transfer_write %cst, %cst_0[%c0, %c0] {permutation_map = #map} : vector<2xi8>, tensor<2x1xi8>
    %1 = vector.transfer_write %cst, %0[%c1, %arg1] : vector<2xi8>, tensor<2x1xi8>
    %2 = vector.transfer_read %1[%c0, %c0], %arg0 {permutation_map = #map} : tensor<2x1xi8>, vector<2xi8>
    %3 = vector.extract %2[1] : i8 from vector<2xi8>
    return %3 : i8
  }
}
