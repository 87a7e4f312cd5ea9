module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index) -> index {
    %alloc = memref.alloc() : memref<1xindex>
    %0 = affine.for %arg3 = 0 to 1 iter_args(%arg4 = %arg0) -> (index) {
      affine.for %arg5 = 0 to 2 {
        affine.store %arg4, %alloc[0] : memref<1xindex>
      }
      affine.yield %arg1 : index
    }
    %1 = memref.load %alloc[%arg2] : memref<1xindex>
    return %1 : index
  }
}
