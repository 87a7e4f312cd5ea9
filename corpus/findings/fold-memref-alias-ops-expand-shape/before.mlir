module {
  func.func @f(%arg0: index, %arg1: index) {
    %alloc = memref.alloc() : memref<2x2xi8>
    %cst = arith.constant dense<0> : vector<2x1xi8>
    %expand_shape = memref.expand_shape %alloc [[0, 1], [2, 3]] output_shape [1, 2, 2, 1] : memref<2x2xi8> into memref<1x2x2x1xi8>
    vector.store %cst, %expand_shape[%arg0, %arg1, %arg0, %arg0] : memref<1x2x2x1xi8>, vector<2x1xi8>
    return
  }
}
