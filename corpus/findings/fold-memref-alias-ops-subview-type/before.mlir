module {
  func.func @f(%arg0: memref<2x1x2xf32>) -> memref<1x2xf32, strided<[2, 1], offset: ?>> {
    %c0 = arith.constant 0 : index
    %subview = memref.subview %arg0[%c0, 0, 0] [1, 1, 2] [1, 1, 1] : memref<2x1x2xf32> to memref<1x2xf32, strided<[2, 1], offset: ?>>
    %subview_0 = memref.subview %subview[0, 0] [1, 2] [1, 1] : memref<1x2xf32, strided<[2, 1], offset: ?>> to memref<1x2xf32, strided<[2, 1], offset: ?>>
    return %subview_0 : memref<1x2xf32, strided<[2, 1], offset: ?>>
  }
}
