module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: index, %arg4: index, %arg5: index, %arg6: i8, %arg7: index, %arg8: i8, %arg9: index, %arg10: index) -> i8 {
    %alloc = memref.alloc(%arg3, %arg9) : memref<?x?xi8>
    memref.store %arg6, %alloc[%arg5, %arg4] : memref<?x?xi8>
    memref.store %arg8, %alloc[%arg7, %arg10] : memref<?x?xi8>
    %subview = memref.subview %alloc[0, 1] [2, %arg1] [%arg1, 1] : memref<?x?xi8> to memref<2x?xi8, strided<[?, 1], offset: 1>>
    %collapse_shape = memref.collapse_shape %subview [[0, 1]] : memref<2x?xi8, strided<[?, 1], offset: 1>> into memref<?xi8, strided<[?], offset: 1>>
    %subview_0 = memref.subview %collapse_shape[%arg2] [1] [%arg0] : memref<?xi8, strided<[?], offset: 1>> to memref<i8, strided<[], offset: ?>>
    %0 = memref.load %subview_0[] : memref<i8, strided<[], offset: ?>>
    return %0 : i8
  }
}
