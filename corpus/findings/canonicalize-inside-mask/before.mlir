#map = affine_map<(d0, d1, d2) -> (d0, d1)>
module {
  func.func @f(%arg0: vector<1x1xi8>, %arg1: index, %arg2: index, %arg3: vector<1x1xi1>, %arg4: tensor<1x1x1xi8>) -> tensor<?x?x1xi8> {
    %cast = tensor.cast %arg4 : tensor<1x1x1xi8> to tensor<?x?x1xi8>
    %0 = vector.mask %arg3 { vector.transfer_write %arg0, %cast[%arg2, %arg1, %arg1] {permutation_map = #map} : vector<1x1xi8>, tensor<?x?x1xi8> } : vector<1x1xi1> -> tensor<?x?x1xi8>
    return %0 : tensor<?x?x1xi8>
  }
}
