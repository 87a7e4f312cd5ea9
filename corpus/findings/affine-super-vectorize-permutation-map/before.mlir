module {
  func.func @f(%arg0: memref<1x1xf32>, %arg1: index, %arg2: index) {
    affine.for %arg3 = 0 to 0 {
      %0 = affine.load %arg0[0, 0] : memref<1x1xf32>
      affine.for %arg4 = 0 to 0 {
      }
    }
    return
  }
}
