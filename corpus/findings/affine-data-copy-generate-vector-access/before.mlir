module {
  func.func @f(%arg0: memref<2x2xi8>, %arg1: index) {
    %0 = affine.load %arg0[0, 1] : memref<2x2xi8>
    %1 = affine.vector_load %arg0[0, 0] : memref<2x2xi8>, vector<1xi8>
    return
  }
}
