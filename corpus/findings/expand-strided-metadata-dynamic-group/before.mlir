module {
  func.func @f(%arg0: memref<?x?x?xi8>, %arg1: index, %arg2: index) -> memref<?x?x?x?xi8> {
    %expand_shape = memref.expand_shape %arg0 [[0, 1], [2], [3]] output_shape [%arg2, %arg1, %arg1, %arg1] : memref<?x?x?xi8> into memref<?x?x?x?xi8>
    return %expand_shape : memref<?x?x?x?xi8>
  }
}
