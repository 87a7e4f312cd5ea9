module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: index, %arg4: index) -> index {
    %alloc = memref.alloc() : memref<5x5xindex>
    affine.for %arg5 = 1 to 5 {
      affine.for %arg6 = 0 to 2 {
        memref.store %arg0, %alloc[%arg2, %arg6] : memref<5x5xindex>
        affine.store %arg1, %alloc[%arg5, 0] : memref<5x5xindex>
      }
    }
    %0 = memref.load %alloc[%arg4, %arg3] : memref<5x5xindex>
    return %0 : index
  }
}
