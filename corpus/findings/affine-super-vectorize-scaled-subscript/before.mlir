module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: index) -> index {
    %alloc = memref.alloc() : memref<7xindex>
    memref.store %arg2, %alloc[%arg1] : memref<7xindex>
    affine.for %arg4 = 0 to 4 {
      affine.store %arg0, %alloc[%arg4 * 2] : memref<7xindex>
    }
    %0 = memref.load %alloc[%arg3] : memref<7xindex>
    return %0 : index
  }
}
