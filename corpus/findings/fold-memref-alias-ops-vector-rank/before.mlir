module {
  func.func @f(%arg0: memref<2xi8>, %arg1: index) -> vector<1x2xi8> {
    %expand_shape = memref.expand_shape %arg0 [[0, 1]] output_shape [1, 2] : memref<2xi8> into memref<1x2xi8>
    %0 = vector.load %expand_shape[%arg1, %arg1] : memref<1x2xi8>, vector<1x2xi8>
    return %0 : vector<1x2xi8>
  }
}
