module {
  func.func @f(%arg0: i8, %arg1: i8, %arg2: index, %arg3: index, %arg4: index) -> i8 {
    %alloc = memref.alloc() : memref<1x1x1xi8>
    %alloc_0 = memref.alloc() : memref<1x1x1xi8>
    %0 = affine.for %arg5 = 0 to 1 iter_args(%arg6 = %alloc_0) -> (memref<1x1x1xi8>) {
      affine.store %arg0, %arg6[0, 0, 0] : memref<1x1x1xi8>
      affine.store %arg1, %alloc_0[0, 0, 0] : memref<1x1x1xi8>
      affine.yield %alloc : memref<1x1x1xi8>
    }
    %1 = memref.load %alloc_0[%arg3, %arg2, %arg4] : memref<1x1x1xi8>
    return %1 : i8
  }
}
