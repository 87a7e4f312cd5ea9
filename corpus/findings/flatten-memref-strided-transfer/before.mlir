module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: index, %arg4: index, %arg5: index, %arg6: index, %arg7: index, %arg8: index, %arg9: index, %arg10: index, %arg11: index, %arg12: i8) -> i8 {
    %alloc = memref.alloc() : memref<2xi8>
    %cst = arith.constant dense<0> : vector<2xi8>
    %reinterpret_cast = memref.reinterpret_cast %alloc to offset: [%arg11], sizes: [2, 2, 2], strides: [%arg10, %arg9, %arg8] : memref<2xi8> to memref<2x2x2xi8, strided<[?, ?, ?], offset: ?>>
    memref.store %arg12, %reinterpret_cast[%arg7, %arg6, %arg5] : memref<2x2x2xi8, strided<[?, ?, ?], offset: ?>>
    vector.transfer_write %cst, %reinterpret_cast[%arg1, %arg1, %arg0] {in_bounds = [true]} : vector<2xi8>, memref<2x2x2xi8, strided<[?, ?, ?], offset: ?>>
    %0 = memref.load %reinterpret_cast[%arg4, %arg3, %arg2] : memref<2x2x2xi8, strided<[?, ?, ?], offset: ?>>
    return %0 : i8
  }
}
