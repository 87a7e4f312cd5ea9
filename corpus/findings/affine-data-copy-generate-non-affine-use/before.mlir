module {
  func.func @f(%arg0: memref<1xi8>, %arg1: i8, %arg2: index) {
    affine.store %arg1, %arg0[0] : memref<1xi8>
    memref.store %arg1, %arg0[%arg2] : memref<1xi8>
    return
  }
}
