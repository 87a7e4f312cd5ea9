module {
  func.func @f(%arg0: memref<2x2xi8>, %arg1: memref<2x2xi8>, %arg2: index, %arg3: index) {
    %0 = affine.for %arg4 = 0 to 4 iter_args(%arg5 = %arg0) -> (memref<2x2xi8>) {
      %1 = affine.load %arg5[0, 1] : memref<2x2xi8>
      affine.store %1, %arg1[0, 0] : memref<2x2xi8>
      affine.yield %arg1 : memref<2x2xi8>
    }
    return
  }
}
