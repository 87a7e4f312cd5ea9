module {
  func.func @f(%arg0: memref<2x1x4xi8>) -> memref<1x4xi8, strided<[4, 1], offset: 4>> {
    %subview = memref.subview %arg0[1, 0, 0] [1, 1, 4] [1, 2, 1] : memref<2x1x4xi8> to memref<1x4xi8, strided<[4, 1], offset: 4>>
    return %subview : memref<1x4xi8, strided<[4, 1], offset: 4>>
  }
}
