#map = affine_map<(d0, d1, d2) -> (d2, d0)>
module {
  func.func @f(%arg0: index, %arg1: i8, %arg2: index, %arg3: index, %arg4: index, %arg5: i8, %arg6: index) -> i8 {
    %alloc = memref.alloc() : memref<2x2x2xi8>
    memref.store %arg5, %alloc[%arg4, %arg3, %arg6] : memref<2x2x2xi8>
    %cst = arith.constant dense<[[true, false], [true, false]]> : vector<2x2xi1>
    %0 = vector.transfer_read %alloc[%arg0, %arg2, %arg0], %arg1, %cst {permutation_map = #map} : memref<2x2x2xi8>, vector<2x2xi8>
    %1 = vector.extract %0[0, 1] : i8 from vector<2x2xi8>
    return %1 : i8
  }
}
