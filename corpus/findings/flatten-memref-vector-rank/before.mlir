module {
  func.func @f(%arg0: memref<1x1x1xf32>, %arg1: vector<1x1xf32>, %arg2: index) {
    vector.store %arg1, %arg0[%arg2, %arg2, %arg2] : memref<1x1x1xf32>, vector<1x1xf32>
    return
  }
}
