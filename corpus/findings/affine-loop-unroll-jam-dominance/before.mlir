module {
  func.func @f(%arg0: memref<1x1xf32>, %arg1: index, %arg2: f32, %arg3: index) {
    affine.for %arg4 = 0 to 2 {
      %0 = affine.for %arg5 = 0 to 0 iter_args(%arg6 = %arg4) -> (index) {
        affine.yield %arg1 : index
      }
      affine.store %arg2, %arg0[0, 0] : memref<1x1xf32>
    }
    return
  }
}
