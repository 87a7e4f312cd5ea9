module {
  func.func @f(%arg0: memref<?x?x?xf32, strided<[?, 12, 2], offset: ?>>, %arg1: index, %arg2: index, %arg3: index, %arg4: index, %arg5: index) -> index {
    %c0 = arith.constant 0 : index
    %subview = memref.subview %arg0[%arg3, %arg4, %arg5] [1, %arg2, 1] [%arg1, 3, 2] : memref<?x?x?xf32, strided<[?, 12, 2], offset: ?>> to memref<?x1xf32, strided<[36, 4], offset: ?>>
    %dim = memref.dim %subview, %c0 : memref<?x1xf32, strided<[36, 4], offset: ?>>
    return %dim : index
  }
}
