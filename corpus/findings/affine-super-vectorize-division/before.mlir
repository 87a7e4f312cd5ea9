module {
  func.func @f(%arg0: i8, %arg1: i8, %arg2: index, %arg3: index, %arg4: index, %arg5: index, %arg6: i8, %arg7: index, %arg8: index, %arg9: i8, %arg10: index, %arg11: index, %arg12: index, %arg13: index, %arg14: i8, %arg15: i8) {
    %alloc = memref.alloc() : memref<5x5xi8>
    memref.store %arg1, %alloc[%arg3, %arg2] : memref<5x5xi8>
    memref.store %arg9, %alloc[%arg8, %arg7] : memref<5x5xi8>
    memref.store %arg15, %alloc[%arg13, %arg12] : memref<5x5xi8>
    memref.store %arg14, %alloc[%arg11, %arg10] : memref<5x5xi8>
    memref.store %arg6, %alloc[%arg5, %arg4] : memref<5x5xi8>
    affine.for %arg16 = 0 to 5 {
      %0 = affine.load %alloc[0, %arg16] : memref<5x5xi8>
      %1 = arith.divsi %0, %arg0 : i8
    }
    return
  }
}
