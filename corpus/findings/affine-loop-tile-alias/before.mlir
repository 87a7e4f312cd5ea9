module {
  func.func @f(%arg0: index, %arg1: f32, %arg2: index, %arg3: f32, %arg4: index) -> f32 {
    %alloc = memref.alloc() : memref<8xf32>
    memref.store %arg1, %alloc[%arg0] : memref<8xf32>
    memref.store %arg3, %alloc[%arg2] : memref<8xf32>
    %subview = memref.subview %alloc[0] [8] [1] : memref<8xf32> to memref<8xf32, strided<[1]>>
    affine.for %arg5 = 0 to 2 {
      affine.for %arg6 = 0 to 4 {
        %1 = affine.load %alloc[%arg6 + 1] : memref<8xf32>
        affine.store %1, %subview[%arg6] : memref<8xf32, strided<[1]>>
      }
    }
    %0 = memref.load %alloc[%arg4] : memref<8xf32>
    return %0 : f32
  }
}
