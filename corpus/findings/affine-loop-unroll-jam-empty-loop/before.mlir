module {
  func.func @f(%arg0: memref<1xi8>, %arg1: i8, %arg2: index, %arg3: index) {
    affine.for %arg4 = %arg3 to 0 {
      affine.store %arg1, %arg0[1] : memref<1xi8>
    }
    return
  }
}
