module {
  func.func @f(%arg0: i32, %arg1: index, %arg2: index, %arg3: memref<3x?x4xi32, strided<[16, 4, 1], offset: 20>>) {
    %subview = memref.subview %arg3[%arg1, 0, 1] [1, %arg2, 1] [3, 1, 2] : memref<3x?x4xi32, strided<[16, 4, 1], offset: 20>> to memref<?x1xi32, strided<[4, 2], offset: ?>>
    linalg.fill ins(%arg0 : i32) outs(%subview : memref<?x1xi32, strided<[4, 2], offset: ?>>)
    return
  }
}
