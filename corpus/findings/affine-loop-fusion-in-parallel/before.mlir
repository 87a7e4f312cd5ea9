module {
  func.func @f(%arg0: i8, %arg1: memref<1x1xi8>) {
    affine.parallel (%arg2, %arg3) = (0, -1) to (1, 0) {
      affine.for %arg4 = 0 to 1 {
        affine.store %arg0, %arg1[0, 0] : memref<1x1xi8>
      }
      affine.for %arg4 = 0 to 1 {
        %0 = affine.load %arg1[0, 0] : memref<1x1xi8>
      }
    }
    return
  }
}
