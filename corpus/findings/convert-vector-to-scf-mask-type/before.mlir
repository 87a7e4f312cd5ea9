#map = affine_map<(d0, d1, d2) -> (d0, d2)>
module {
  func.func @f(%arg0: index, %arg1: vector<2x2xi1>, %arg2: vector<2x2xi8>, %arg3: tensor<2x1x2xi8>) -> tensor<2x1x2xi8> {
    %0 = vector.transfer_write %arg2, %arg3[%arg0, %arg0, %arg0], %arg1 {permutation_map = #map} : vector<2x2xi8>, tensor<2x1x2xi8>
    return %0 : tensor<2x1x2xi8>
  }
}
