module {
  func.func @f(%arg0: i8, %arg1: index, %arg2: index, %arg3: index, %arg4: i8, %arg5: index, %arg6: index) -> i8 {
    %alloc = memref.alloc() : memref<2x2xi8>
    memref.store %arg4, %alloc[%arg3, %arg2] : memref<2x2xi8>
    affine.for %arg7 = 0 to 2 {
      affine.store %arg0, %alloc[0, %arg7] : memref<2x2xi8>
    }
    affine.for %arg7 = %arg1 to 0 {
      affine.for %arg8 = 0 to 2 {
        %1 = affine.load %alloc[0, %arg8] : memref<2x2xi8>
      }
    }
    %0 = memref.load %alloc[%arg6, %arg5] : memref<2x2xi8>
    return %0 : i8
  }
}
