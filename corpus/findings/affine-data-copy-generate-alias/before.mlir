module {
  func.func @f(%arg0: f32, %arg1: index, %arg2: f32) -> f32 {
    %alloc = memref.alloc() : memref<1xf32>
    memref.store %arg2, %alloc[%arg1] : memref<1xf32>
    %subview = memref.subview %alloc[0] [1] [1] : memref<1xf32> to memref<1xf32, strided<[1]>>
    affine.store %arg0, %alloc[0] : memref<1xf32>
    %0 = affine.load %subview[0] : memref<1xf32, strided<[1]>>
    return %0 : f32
  }
}
