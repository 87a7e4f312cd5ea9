module {
  func.func @f(%arg0: i8, %arg1: memref<10x10xi8>, %arg2: index) {
    affine.store %arg0, %arg1[0, 0] : memref<10x10xi8>
    %subview = memref.subview %arg1[0, %arg2] [1, 10] [1, 1] : memref<10x10xi8> to memref<1x10xi8, strided<[10, 1], offset: ?>>
    return
  }
}
