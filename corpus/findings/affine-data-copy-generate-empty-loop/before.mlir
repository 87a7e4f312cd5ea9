module {
  func.func @f(%arg0: memref<1xi8, strided<[1]>>, %arg1: i8) {
    affine.for %arg2 = 0 to 0 {
      affine.store %arg1, %arg0[0] : memref<1xi8, strided<[1]>>
    }
    return
  }
}
