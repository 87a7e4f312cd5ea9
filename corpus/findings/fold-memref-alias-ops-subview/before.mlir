module {
  func.func @f(%arg0: i8, %arg1: index, %arg2: index, %arg3: index, %arg4: index, %arg5: index) {
    %alloc = memref.alloc(%arg5) : memref<2x1x?x1xi8>
    %subview = memref.subview %alloc[0, 0, 0, 0] [2, 1, 2, 1] [1, 1, 1, %arg2] : memref<2x1x?x1xi8> to memref<2x2x1xi8, strided<[?, 1, ?]>>
    memref.store %arg0, %subview[%arg4, %arg3, %arg1] : memref<2x2x1xi8, strided<[?, 1, ?]>>
    return
  }
}
