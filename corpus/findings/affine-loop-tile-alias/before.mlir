module {
  func.func @f(%arg0: memref<8x?x?xf32>, %arg1: index, %arg2: index, %arg3: index, %arg4: index, %arg5: f32, %arg6: index, %arg7: index, %arg8: index) {
    %expand_shape = memref.expand_shape %arg0 [[0], [1, 2], [3, 4]] output_shape [8, %arg3, %arg2, 1, %arg2] : memref<8x?x?xf32> into memref<8x?x?x1x?xf32>
    affine.for %arg9 = 0 to %arg1 {
      affine.for %arg10 = 0 to 2 {
        %0 = affine.load %expand_shape[2, 0, 0, 0, 0] : memref<8x?x?x1x?xf32>
        affine.store %0, %expand_shape[0, 0, %arg9, 0, 0] : memref<8x?x?x1x?xf32>
        affine.store %arg5, %arg0[%arg9, 0, 0] : memref<8x?x?xf32>
      }
    }
    return
  }
}
