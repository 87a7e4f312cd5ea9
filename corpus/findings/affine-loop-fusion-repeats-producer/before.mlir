module {
  func.func @f(%arg0: i8, %arg1: i8, %arg2: index, %arg3: index, %arg4: index, %arg5: index, %arg6: index, %arg7: index) -> i8 {
    %alloc = memref.alloc() : memref<2x2x2xi8>
    memref.store %arg1, %alloc[%arg3, %arg2, %arg4] : memref<2x2x2xi8>
    affine.for %arg8 = 0 to 1 {
      affine.store %arg0, %alloc[0, 0, 0] : memref<2x2x2xi8>
    }
    affine.for %arg8 = 0 to 2 {
      %1 = affine.load %alloc[0, 0, 1] : memref<2x2x2xi8>
      affine.store %1, %alloc[%arg8, 0, 0] : memref<2x2x2xi8>
    }
    %0 = memref.load %alloc[%arg6, %arg5, %arg7] : memref<2x2x2xi8>
    return %0 : i8
  }
}
