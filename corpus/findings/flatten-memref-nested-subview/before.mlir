module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index) -> i8 {
    %alloc = memref.alloc() : memref<2x2x2xi8>
    %subview = memref.subview %alloc[0, 0, 0] [2, 1, 2] [%arg0, %arg0, %arg0] : memref<2x2x2xi8> to memref<2x1x2xi8, strided<[?, ?, ?]>>
    %subview_0 = memref.subview %subview[%arg1, 0, 0] [1, 1, 2] [1, 1, 1] : memref<2x1x2xi8, strided<[?, ?, ?]>> to memref<1x2xi8, strided<[?, ?], offset: ?>>
    %0 = memref.load %subview_0[%arg2, %arg2] : memref<1x2xi8, strided<[?, ?], offset: ?>>
    return %0 : i8
  }
}
