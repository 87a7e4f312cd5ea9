// RUN: %twins 'one-shot-bufferize,scf-forall-to-for'

func.func @tiles(%in: tensor<4x6xi32>, %out: tensor<4x6xi32>) -> tensor<4x6xi32> {
  %r = scf.forall (%i, %j) = (0, 0) to (4, 6) step (2, 3) shared_outs(%o = %out) -> tensor<4x6xi32> {
  // WRONG: %r = scf.forall (%i, %j) = (0, 3) to (4, 6) step (2, 3) shared_outs(%o = %out) -> tensor<4x6xi32> {
    %s = tensor.extract_slice %in[%i, %j] [2, 2] [1, 1] : tensor<4x6xi32> to tensor<2x2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %o[%i, %j] [2, 2] [1, 2] : tensor<2x2xi32> into tensor<4x6xi32>
    }
  }
  return %r : tensor<4x6xi32>
}

func.func @slices_race(%s: tensor<1xi32>, %out: tensor<1xi32>) -> tensor<1xi32> {
  %r = scf.forall (%i) in (1) shared_outs(%o = %out) -> tensor<1xi32> {
  // WRONG: %r = scf.forall (%i) in (2) shared_outs(%o = %out) -> tensor<1xi32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %o[0] [1] [1] : tensor<1xi32> into tensor<1xi32>
    }
  }
  return %r : tensor<1xi32>
}

func.func @stores_race(%m: memref<?xi32>, %n: index, %x: i32) {
  %c0 = arith.constant 0 : index
  scf.forall (%i) in (%n) {
    memref.store %x, %m[%i] : memref<?xi32>
    // WRONG: memref.store %x, %m[%i] : memref<?xi32>
    // WRONG: memref.store %x, %m[%c0] : memref<?xi32>
  }
  return
}
