module {
  func.func @f(%arg0: index, %arg1: index, %arg2: i8, %arg3: index, %arg4: index, %arg5: i8, %arg6: index, %arg7: index, %arg8: index, %arg9: index, %arg10: index, %arg11: index) -> i8 {
    %alloc = memref.alloc() : memref<3x3x3xi8>
    %alloc_0 = memref.alloc() : memref<3x3x3xi8>
    memref.store %arg2, %alloc_0[%arg1, %arg3, %arg6] : memref<3x3x3xi8>
    memref.store %arg5, %alloc[%arg4, %arg11, %arg10] : memref<3x3x3xi8>
    affine.for %arg12 = 0 to 2 {
      %1 = affine.load %alloc_0[0, 2, 1] : memref<3x3x3xi8>
      affine.store %1, %alloc[%arg12, 0, %arg0] : memref<3x3x3xi8>
    }
    affine.for %arg12 = 0 to 2 {
      %1 = affine.load %alloc[%arg12, 0, 0] : memref<3x3x3xi8>
      affine.store %1, %alloc_0[0, 2, 1] : memref<3x3x3xi8>
    }
    %0 = memref.load %alloc[%arg8, %arg7, %arg9] : memref<3x3x3xi8>
    return %0 : i8
  }
}
