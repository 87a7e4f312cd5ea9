// What the translation leaves out is never covered by a proof.
// RUN: python3 %S/verdicts.py %s %t prove

func.func @new_alignment(%m: memref<i8>) -> i8 {
  %r = memref.load %m[] : memref<i8>
  return %r : i8
}
// AFTER bounded alignment
func.func @new_alignment(%m: memref<i8>) -> i8 {
  %aligned = memref.assume_alignment %m, 64 : memref<i8>
  %r = memref.load %aligned[] : memref<i8>
  return %r : i8
}

// -----

func.func @lost_wait(%m: memref<1xi8>, %fast: memref<1xi8, 1>, %tag: memref<1xi32>) {
  %c1 = arith.constant 1 : index
  affine.dma_start %m[0], %fast[0], %tag[0], %c1 : memref<1xi8>, memref<1xi8, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %c1 : memref<1xi32>
  return
}
// AFTER bounded DMA
func.func @lost_wait(%m: memref<1xi8>, %fast: memref<1xi8, 1>, %tag: memref<1xi32>) {
  %c1 = arith.constant 1 : index
  affine.dma_start %m[0], %fast[0], %tag[0], %c1 : memref<1xi8>, memref<1xi8, 1>, memref<1xi32>
  return
}

// -----

func.func @cells_merged(%x: i8, %y: i8) -> i8 {
  return %x : i8
}
// AFTER bounded layout map
!merged = memref<2xi8, affine_map<(d) -> (d floordiv 2)>>
func.func @cells_merged(%x: i8, %y: i8) -> i8 {
  %m = memref.alloc() : !merged
  affine.store %x, %m[0] : !merged
  affine.store %y, %m[1] : !merged
  %r = affine.load %m[0] : !merged
  return %r : i8
}

// -----

func.func @size_of_poison() -> index {
  %c0 = arith.constant 0 : index
  return %c0 : index
}
// AFTER bounded poison tensor
func.func @size_of_poison() -> index {
  %c0 = arith.constant 0 : index
  %t = ub.poison : tensor<?xi8>
  %r = tensor.dim %t, %c0 : tensor<?xi8>
  return %r : index
}
