module {
  func.func @f(%arg0: i8, %arg1: memref<1xi8>) {
    affine.store %arg0, %arg1[0] : memref<1xi8>
    memref.dealloc %arg1 : memref<1xi8>
    return
  }
}
