module {
  func.func @f(%arg0: i8, %arg1: i8, %arg2: i1, %arg3: i8, %arg4: memref<1x?xi8>) -> i8 {
    %0:2 = scf.if %arg2 -> (i8, i8) {
      scf.yield %arg3, %arg1 : i8, i8
    } else {
      %collapse_shape = memref.collapse_shape %arg4 [[0, 1]] : memref<1x?xi8> into memref<?xi8>
      %1 = affine.load %collapse_shape[0] : memref<?xi8>
      scf.yield %arg0, %1 : i8, i8
    }
    return %0#0 : i8
  }
}
