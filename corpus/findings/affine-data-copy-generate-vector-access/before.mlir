module {
  func.func @f(%arg0: memref<2xi8>, %arg1: index, %arg2: memref<2xi8>, %arg3: vector<1xi8>, %arg4: i8) {
    %0 = affine.load %arg0[0] : memref<2xi8>
    affine.vector_store %arg3, %arg2[0] : memref<2xi8>, vector<1xi8>
    affine.store %arg4, %arg2[1] : memref<2xi8>
    return
  }
}
