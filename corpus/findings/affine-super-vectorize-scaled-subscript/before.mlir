module {
  func.func @f(%arg0: i8, %arg1: index, %arg2: i8, %arg3: index) -> i8 {
    %alloc = memref.alloc() : memref<2xi8>
    memref.store %arg2, %alloc[%arg1] : memref<2xi8>
    affine.for %arg4 = 1 to 3 {
      affine.store %arg0, %alloc[-%arg4 + 2] : memref<2xi8>
    }
    %0 = memref.load %alloc[%arg3] : memref<2xi8>
    return %0 : i8
  }
}
