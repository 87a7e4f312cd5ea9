#map = affine_map<(d0, d1, d2) -> (d1, 0)>
module {
  func.func @f(%arg0: i8, %arg1: i8, %arg2: index, %arg3: memref<1x1x1xi8>) -> vector<1x1xi8> {
    %0 = vector.transfer_read %arg3[%arg2, %arg2, %arg2], %arg1 {permutation_map = #map} : memref<1x1x1xi8>, vector<1x1xi8>
    %1 = vector.insert %arg0, %0 [0, 0] : i8 into vector<1x1xi8>
    return %1 : vector<1x1xi8>
  }
}
