module {
  func.func @f(%arg0: f32, %arg1: f32, %arg2: index) -> f32 {
    %alloc = memref.alloc() : memref<2xf32>
    affine.for %arg3 = 0 to 1 {
      affine.store %arg0, %alloc[0] : memref<2xf32>
    }
    affine.for %arg3 = 0 to 2 {
      %1 = affine.load %alloc[0] : memref<2xf32>
      memref.store %arg1, %alloc[%arg3] : memref<2xf32>
    }
    %0 = memref.load %alloc[%arg2] : memref<2xf32>
    return %0 : f32
  }
}
