module {
  func.func @f(%arg0: memref<2x2x1xi8>, %arg1: index, %arg2: index, %arg3: index, %arg4: i8, %arg5: index) {
    affine.for %arg6 = 0 to 2 {
      affine.store %arg4, %arg0[%arg6, %arg1, 0] : memref<2x2x1xi8>
    }
    affine.for %arg6 = 0 to 1 {
      %0 = affine.load %arg0[0, 0, 0] : memref<2x2x1xi8>
    }
    return
  }
}
