#map = affine_map<(d0, d1, d2) -> (d0, d2)>
module {
  func.func @f(%arg0: index, %arg1: index) {
    %cst = arith.constant dense<0> : vector<1x2xi8>
    %alloc = memref.alloc() : memref<2xi8>
    %reinterpret_cast = memref.reinterpret_cast %alloc to offset: [39], sizes: [1, 1, 1], strides: [12, 2, %arg1] : memref<2xi8> to memref<1x1x1xi8, strided<[12, 2, ?], offset: 39>>
    %cst_0 = arith.constant dense<false> : vector<1x2xi1>
    vector.transfer_write %cst, %reinterpret_cast[%arg0, %arg0, %arg0], %cst_0 {permutation_map = #map} : vector<1x2xi8>, memref<1x1x1xi8, strided<[12, 2, ?], offset: 39>>
    return
  }
}
