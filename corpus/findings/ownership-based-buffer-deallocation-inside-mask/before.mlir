#map = affine_map<(d0, d1, d2) -> (d1, d2, 0)>
module {
  func.func @f(%arg0: memref<1x1x1xi8>, %arg1: i8, %arg2: index, %arg3: index, %arg4: vector<1x1xi1>) {
    %0 = vector.mask %arg4 { vector.transfer_read %arg0[%arg3, %arg2, %arg2], %arg1 {permutation_map = #map} : memref<1x1x1xi8>, vector<1x1x1xi8> } : vector<1x1xi1> -> vector<1x1x1xi8>
    return
  }
}
