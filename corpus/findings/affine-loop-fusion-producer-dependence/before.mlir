module {
  func.func @f(%arg0: memref<2x2xf32>, %arg1: memref<2x2xf32>, %arg2: index, %arg3: index, %arg4: index) {
    affine.for %arg5 = 0 to 2 {
      affine.for %arg6 = 0 to 2 {
        %0 = affine.load %arg0[0, 0] : memref<2x2xf32>
        affine.store %0, %arg0[%arg5, %arg6] : memref<2x2xf32>
      }
    }
    affine.for %arg5 = -3 to 0 {
      affine.for %arg6 = 0 to 2 {
        %0 = affine.load %arg0[%arg5 mod 2, 0] : memref<2x2xf32>
        affine.store %0, %arg1[0, %arg6] : memref<2x2xf32>
      }
    }
    return
  }
}
