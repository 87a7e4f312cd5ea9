module {
  func.func @f(%arg0: memref<1xf32>, %arg1: f32) {
    %0 = affine.for %arg2 = 0 to 1 iter_args(%arg3 = %arg1) -> (f32) {
      %1 = affine.load %arg0[0] : memref<1xf32>
      %2 = arith.addf %arg3, %1 : f32
      affine.yield %2 : f32
    }
    affine.for %arg2 = 0 to 1 {
      %1 = affine.load %arg0[0] : memref<1xf32>
    }
    return
  }
}
