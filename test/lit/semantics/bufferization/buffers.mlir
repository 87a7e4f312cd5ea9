// RUN: %twins 'builtin.module(bufferization-lower-deallocations,convert-bufferization-to-memref)'

func.func @clone(%m: memref<?xi32>, %i: index) -> i32 {
  %c = bufferization.clone %m : memref<?xi32> to memref<?xi32>
  // WRONG: %c = memref.cast %m : memref<?xi32> to memref<?xi32>
  %r = memref.load %c[%i] : memref<?xi32>
  memref.dealloc %c : memref<?xi32>
  return %r : i32
}

func.func @dealloc_spares_the_retained(%which: i1, %first: i1, %second: i1, %x: i32) -> (i1, i32) {
  %a = memref.alloc() : memref<i32>
  %b = memref.alloc() : memref<i32>
  %kept = arith.select %which, %a, %b : memref<i32>
  memref.store %x, %kept[] : memref<i32>
  %owned = bufferization.dealloc (%a, %b : memref<i32>, memref<i32>) if (%first, %second) retain (%kept : memref<i32>)
  // WRONG: bufferization.dealloc (%a, %b : memref<i32>, memref<i32>) if (%first, %second)
  // WRONG: %owned = arith.select %which, %first, %second : i1
  %r = memref.load %kept[] : memref<i32>
  return %owned, %r : i1, i32
}

func.func @dealloc_frees_once(%which: i1) {
  %true = arith.constant true
  %a = memref.alloc() : memref<i32>
  %b = memref.alloc() : memref<i32>
  %c = arith.select %which, %a, %b : memref<i32>
  bufferization.dealloc (%a, %c : memref<i32>, memref<i32>) if (%true, %true)
  // WRONG: bufferization.dealloc (%a : memref<i32>) if (%true)
  // WRONG: bufferization.dealloc (%c : memref<i32>) if (%true)
  return
}
