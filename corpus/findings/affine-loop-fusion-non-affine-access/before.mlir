module {
  func.func @f(%arg0: index, %arg1: i8, %arg2: index, %arg3: index, %arg4: i8, %arg5: index, %arg6: index, %arg7: index, %arg8: index, %arg9: index, %arg10: index) -> i8 {
    %alloc = memref.alloc() : memref<2x2x2xi8>
    %alloc_0 = memref.alloc() : memref<2x2x2xi8>
    memref.store %arg4, %alloc_0[%arg9, %arg8, %arg7] : memref<2x2x2xi8>
    affine.for %arg11 = 0 to 2 {
      affine.store %arg1, %alloc_0[%arg11, %arg3, %arg2] : memref<2x2x2xi8>
    }
    affine.for %arg11 = 0 to 2 {
      %1 = affine.load %alloc_0[%arg11, 0, 0] : memref<2x2x2xi8>
      %2 = memref.load %alloc_0[%arg0, %arg0, %arg0] : memref<2x2x2xi8>
      affine.store %2, %alloc[%arg11, 0, 0] : memref<2x2x2xi8>
    }
    %0 = memref.load %alloc[%arg6, %arg5, %arg10] : memref<2x2x2xi8>
    return %0 : i8
  }
}
