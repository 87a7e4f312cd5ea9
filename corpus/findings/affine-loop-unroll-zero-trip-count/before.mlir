module {
  func.func @f(%arg0: index, %arg1: memref<1x1xi8>, %arg2: i8) {
    affine.for %arg3 = %arg0 to %arg0 {
      affine.store %arg2, %arg1[0, 0] : memref<1x1xi8>
    }
    return
  }
}
