module {
  func.func @f(%arg0: index, %arg1: i8, %arg2: memref<3x3x3x3x3xi8, strided<[?, ?, ?, ?, ?], offset: ?>>, %arg3: index) {
    %subview = memref.subview %arg2[0, 0, 0, 0, 0] [1, 1, 3, 1, 1] [1, 1, 1, 1, 1] : memref<3x3x3x3x3xi8, strided<[?, ?, ?, ?, ?], offset: ?>> to memref<1x3xi8, strided<[?, ?], offset: ?>>
    memref.store %arg1, %subview[%arg0, %arg3] : memref<1x3xi8, strided<[?, ?], offset: ?>>
    return
  }
}
