module {
  func.func @f(%arg0: index, %arg1: i8, %arg2: index, %arg3: i8, %arg4: index, %arg5: index, %arg6: index, %arg7: index) -> i8 {
    %alloc = memref.alloc() : memref<1x4xi8>
    memref.store %arg3, %alloc[%arg2, %arg4] : memref<1x4xi8>
    memref.store %arg1, %alloc[%arg0, %arg7] : memref<1x4xi8>
    affine.for %arg8 = -2 to 0 {
      affine.for %arg9 = 0 to 4 {
        %1 = affine.load %alloc[0, %arg8 mod 4] : memref<1x4xi8>
        affine.store %1, %alloc[0, %arg9] : memref<1x4xi8>
      }
    }
    %0 = memref.load %alloc[%arg6, %arg5] : memref<1x4xi8>
    return %0 : i8
  }
}
