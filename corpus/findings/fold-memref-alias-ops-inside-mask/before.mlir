module {
  func.func @f(%arg0: index, %arg1: vector<1xi1>, %arg2: index, %arg3: memref<2xf32>, %arg4: f32) -> vector<1xf32> {
    %expand_shape = memref.expand_shape %arg3 [[0, 1]] output_shape [2, 1] : memref<2xf32> into memref<2x1xf32>
    %0 = vector.mask %arg1 { vector.transfer_read %expand_shape[%arg2, %arg0], %arg4 : memref<2x1xf32>, vector<1xf32> } : vector<1xi1> -> vector<1xf32>
    return %0 : vector<1xf32>
  }
}
