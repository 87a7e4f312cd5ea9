module {
  func.func @f(%arg0: memref<2xf32>, %arg1: f32, %arg2: f32, %arg3: index) {
    affine.for %arg4 = 0 to 2 {
      affine.for %arg5 = 0 to 1 {
        affine.store %arg2, %arg0[0] : memref<2xf32>
      }
      affine.store %arg1, %arg0[%arg4] : memref<2xf32>
    }
    return
  }
}
