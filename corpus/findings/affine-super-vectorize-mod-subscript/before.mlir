module {
  func.func @f(%arg0: f32, %arg1: index, %arg2: f32, %arg3: index, %arg4: f32, %arg5: index, %arg6: index) -> f32 {
    %alloc = memref.alloc() : memref<2x2xf32>
    memref.store %arg4, %alloc[%arg3, %arg6] : memref<2x2xf32>
    memref.store %arg2, %alloc[%arg1, %arg5] : memref<2x2xf32>
    %0 = affine.for %arg7 = 0 to 3 iter_args(%arg8 = %arg0) -> (f32) {
      %1 = affine.load %alloc[0, %arg7 mod 2] : memref<2x2xf32>
      %2 = arith.addf %arg8, %1 : f32
      affine.yield %2 : f32
    }
    return %0 : f32
  }
}
