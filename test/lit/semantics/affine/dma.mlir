// RUN: %twins

func.func @the_slower_memory_is_strided(%m: memref<3x4xi8>) -> i8 {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %fast = memref.alloc() : memref<2x2xi8, 1>
  %tag = memref.alloc() : memref<1xi32>
  affine.dma_start %m[1, 1], %fast[0, 0], %tag[0], %c4, %c4, %c2 : memref<3x4xi8>, memref<2x2xi8, 1>, memref<1xi32>
  // WRONG: affine.dma_start %m[1, 1], %fast[0, 0], %tag[0], %c4 : memref<3x4xi8>, memref<2x2xi8, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %c4 : memref<1xi32>
  %r = affine.load %fast[1, 1] : memref<2x2xi8, 1>
  // SAME: %r = affine.load %m[2, 2] : memref<3x4xi8>
  return %r : i8
}

func.func @whole(%m: memref<2xi8>, %fast: memref<2xi8, 1> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %tag = memref.alloc() : memref<1xi32>
  memref.dma_start %fast[%c0], %m[%c0], %c2, %tag[%c0] : memref<2xi8, 1>, memref<2xi8>, memref<1xi32>
  // SAME: memref.copy %fast, %m : memref<2xi8, 1> to memref<2xi8>
  // WRONG: memref.dma_start %fast[%c0], %m[%c0], %c1, %tag[%c0] : memref<2xi8, 1>, memref<2xi8>, memref<1xi32>
  return
}
