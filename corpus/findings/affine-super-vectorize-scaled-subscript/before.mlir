module {
  func.func @f(%arg0: memref<5x5xi8>, %arg1: memref<5x5xi8>, %arg2: index) {
    affine.for %arg3 = 0 to 5 {
      %0 = affine.load %arg0[%arg3, 0] : memref<5x5xi8>
      affine.store %0, %arg1[-%arg3 + 4, 0] : memref<5x5xi8>
    }
    return
  }
}
