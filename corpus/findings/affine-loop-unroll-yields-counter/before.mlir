module {
  func.func @f(%arg0: f32, %arg1: index) -> index {
    %alloc = memref.alloc() : memref<1x1x1xf32>
    %0 = affine.for %arg2 = 0 to 3 iter_args(%arg3 = %arg1) -> (index) {
      affine.store %arg0, %alloc[0, 0, 0] : memref<1x1x1xf32>
      affine.yield %arg2 : index
    }
    return %0 : index
  }
}
