module {
  func.func @f(%arg0: memref<1x1x1x1xi8>, %arg1: i8, %arg2: index, %arg3: index, %arg4: index, %arg5: index) {
    affine.for %arg6 = 0 to 0 {
      affine.store %arg1, %arg0[0, 0, 0, 0] : memref<1x1x1x1xi8>
    }
    return
  }
}
