module {
  func.func @f(%arg0: memref<3x2xi32>, %arg1: index, %arg2: index, %arg3: memref<2xi32, 1>, %arg4: memref<1xi32>) {
    affine.for %arg5 = 0 to 3 {
      affine.dma_start %arg0[%arg5, %arg2], %arg3[0], %arg4[0], %arg1 : memref<3x2xi32>, memref<2xi32, 1>, memref<1xi32>
      affine.dma_start %arg0[%arg5, 1], %arg3[0], %arg4[0], %arg1 : memref<3x2xi32>, memref<2xi32, 1>, memref<1xi32>
      affine.dma_wait %arg4[0], %arg1 : memref<1xi32>
    }
    return
  }
}
