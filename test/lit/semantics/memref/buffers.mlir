// RUN: %twins

memref.global constant @table : memref<2xi8> = dense<[3, 5]>
memref.global @state : memref<2xi8> = dense<[3, 5]>

func.func @only_a_constant_global_is_known() -> (i8, i8) {
  %c1 = arith.constant 1 : index
  %table = memref.get_global @table : memref<2xi8>
  %state = memref.get_global @state : memref<2xi8>
  %r = memref.load %table[%c1] : memref<2xi8>
  // SAME: %r = arith.constant 5 : i8
  %s = memref.load %state[%c1] : memref<2xi8>
  // WRONG: %s = arith.constant 5 : i8
  return %r, %s : i8, i8
}

func.func @use_after_free(%x: i8) -> i8 {
  %m = memref.alloc() : memref<i8>
  // SAME: %m = memref.alloc() {alignment = 8} : memref<i8>
  memref.store %x, %m[] : memref<i8>
  // WRONG: memref.store %x, %m[] : memref<i8>
  // WRONG: memref.dealloc %m : memref<i8>
  %r = memref.load %m[] : memref<i8>
  return %r : i8
}

func.func @the_stack_dies_with_its_scope(%x: i8) -> i8 {
  %m = memref.alloca_scope -> memref<i8> {
    %inner = memref.alloc() : memref<i8>
    // SAME: %inner = memref.alloc() {alignment = 8} : memref<i8>
    // WRONG: %inner = memref.alloca() : memref<i8>
    memref.alloca_scope.return %inner : memref<i8>
  }
  memref.store %x, %m[] : memref<i8>
  return %x : i8
}

func.func @realloc_keeps_the_front(%x: i8) -> i8 {
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<2xi8>
  memref.store %x, %m[%c1] : memref<2xi8>
  %grown = memref.realloc %m : memref<2xi8> to memref<4xi8>
  %r = memref.load %grown[%c1] : memref<4xi8>
  // SAME: %r = arith.ori %x, %x : i8
  // WRONG: %r = memref.load %m[%c1] : memref<2xi8>
  return %r : i8
}

func.func @copy(%from: memref<i8>, %to: memref<i8>) {
  %x = memref.load %from[] : memref<i8>
  memref.copy %from, %to : memref<i8> to memref<i8>
  // SAME: memref.store %x, %to[] : memref<i8>
  // WRONG: memref.copy %to, %from : memref<i8> to memref<i8>
  return
}

func.func @atomic_rmw(%m: memref<4xi8>, %i: index, %x: i8) -> i8 {
  %old = memref.atomic_rmw maxs %x, %m[%i] : (i8, memref<4xi8>) -> i8
  // SAME: %old = memref.load %m[%i] : memref<4xi8>
  // SAME: %new = arith.maxsi %old, %x : i8
  // SAME: memref.store %new, %m[%i] : memref<4xi8>
  // WRONG: %old = memref.atomic_rmw maxu %x, %m[%i] : (i8, memref<4xi8>) -> i8
  return %old : i8
}

func.func @dim_and_rank(%m: memref<?x?xf32>) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %any = memref.cast %m : memref<?x?xf32> to memref<*xf32>
  %r = memref.dim %any, %c1 : memref<*xf32>
  // SAME: %r = memref.dim %m, %c1 : memref<?x?xf32>
  // WRONG: %r = memref.dim %m, %c0 : memref<?x?xf32>
  %s = memref.rank %any : memref<*xf32>
  // SAME: %s = arith.constant 2 : index
  return %r, %s : index, index
}
