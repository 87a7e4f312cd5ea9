module {
  func.func @f(%arg0: f32, %arg1: memref<3xf32>) {
    affine.store %arg0, %arg1[2] : memref<3xf32>
    affine.store %arg0, %arg1[0] : memref<3xf32>
    return
  }
}
