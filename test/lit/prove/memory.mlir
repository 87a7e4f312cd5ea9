// Buffers: aliasing, lifetimes, globals and races.
// RUN: %pairs

memref.global "private" @counter : memref<i32> = dense<0>
memref.global "private" constant @table : memref<4xi32> = dense<[3, 1, 4, 1]>

func.func @forward_store(%a: memref<?xi32>, %b: memref<?xi32>, %i: index, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  memref.store %c0, %b[%i] : memref<?xi32>
  memref.store %x, %a[%i] : memref<?xi32>
  %r = memref.load %a[%i] : memref<?xi32>
  %s = memref.load %b[%i] : memref<?xi32>
  %t = arith.addi %r, %s : i32
  return %t : i32
}
func.func @forward_store.after(%a: memref<?xi32>, %b: memref<?xi32>, %i: index, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  // TWIN: conditional
  memref.store %c0, %b[%i] : memref<?xi32>
  memref.store %x, %a[%i] : memref<?xi32>
  %s = memref.load %b[%i] : memref<?xi32>
  // WRONG: %s = arith.constant 0 : i32
  %t = arith.addi %x, %s : i32
  return %t : i32
}

func.func @hoist_load(%a: memref<?xi32>, %n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %k3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %c0) -> (i32) : i32 {
    %v = memref.load %a[%k3] : memref<?xi32>
    %t = arith.xori %s, %v : i32
    %u = arith.addi %t, %i : i32
    scf.yield %u : i32
  }
  return %r : i32
}
func.func @hoist_load.after(%a: memref<?xi32>, %n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %k3 = arith.constant 3 : index
  %runs = arith.cmpi sgt, %n, %c0 : i32
  // WRONG: %runs = arith.cmpi sge, %n, %c0 : i32
  %r = scf.if %runs -> i32 {
    %v = memref.load %a[%k3] : memref<?xi32>
    %q = scf.for %i = %c0 to %n step %c1 iter_args(%s = %c0) -> (i32) : i32 {
      %t = arith.xori %s, %v : i32
      %u = arith.addi %t, %i : i32
      scf.yield %u : i32
    }
    scf.yield %q : i32
  } else {
    scf.yield %c0 : i32
  }
  return %r : i32
}

func.func @drop_scratch(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %x) -> (i32) : i32 {
    %cell = memref.alloc() : memref<i32>
    memref.store %i, %cell[] : memref<i32>
    %v = memref.load %cell[] : memref<i32>
    memref.dealloc %cell : memref<i32>
    %t = arith.muli %s, %v : i32
    scf.yield %t : i32
  }
  return %r : i32
}
func.func @drop_scratch.after(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %cell = memref.alloc() : memref<i32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %x) -> (i32) : i32 {
    memref.store %i, %cell[] : memref<i32>
    %v = memref.load %cell[] : memref<i32>
    %t = arith.muli %s, %v : i32
    // WRONG: %t = arith.muli %s, %v : i32 memref.dealloc %cell : memref<i32>
    scf.yield %t : i32
  }
  return %r : i32
}

func.func @fuse_through_buffer(%a: memref<64xi32>) -> i32 {
  %c0 = arith.constant 0 : i32
  %k0 = arith.constant 0 : index
  %k1 = arith.constant 1 : index
  %k64 = arith.constant 64 : index
  %tmp = memref.alloca() : memref<64xi32>
  scf.for %i = %k0 to %k64 step %k1 {
    %v = memref.load %a[%i] : memref<64xi32>
    %w = arith.muli %v, %v : i32
    memref.store %w, %tmp[%i] : memref<64xi32>
  }
  %r = scf.for %i = %k0 to %k64 step %k1 iter_args(%s = %c0) -> i32 {
    %w = memref.load %tmp[%i] : memref<64xi32>
    %t = arith.xori %s, %w : i32
    scf.yield %t : i32
  }
  return %r : i32
}
func.func @fuse_through_buffer.after(%a: memref<64xi32>) -> i32 {
  %c0 = arith.constant 0 : i32
  %k0 = arith.constant 0 : index
  %k1 = arith.constant 1 : index
  %k64 = arith.constant 64 : index
  %r = scf.for %i = %k0 to %k64 step %k1 iter_args(%s = %c0) -> i32 {
  // WRONG: %r = scf.for %i = %k1 to %k64 step %k1 iter_args(%s = %c0) -> i32 {
    %v = memref.load %a[%i] : memref<64xi32>
    %w = arith.muli %v, %v : i32
    %t = arith.xori %s, %w : i32
    scf.yield %t : i32
  }
  return %r : i32
}

func.func @reverse_rows(%out: memref<30x40xindex>) {
  %k0 = arith.constant 0 : index
  %k1 = arith.constant 1 : index
  %k30 = arith.constant 30 : index
  %k40 = arith.constant 40 : index
  scf.for %i = %k0 to %k30 step %k1 {
    scf.for %j = %k0 to %k40 step %k1 {
      memref.store %i, %out[%i, %j] : memref<30x40xindex>
    }
  }
  return
}
func.func @reverse_rows.after(%out: memref<30x40xindex>) {
  %k0 = arith.constant 0 : index
  %k1 = arith.constant 1 : index
  %k29 = arith.constant 29 : index
  %k30 = arith.constant 30 : index
  %k40 = arith.constant 40 : index
  scf.for %row = %k0 to %k30 step %k1 {
    %i = arith.subi %k29, %row : index
    scf.for %j = %k0 to %k40 step %k1 {
      memref.store %i, %out[%i, %j] : memref<30x40xindex>
      // WRONG: memref.store %row, %out[%i, %j] : memref<30x40xindex>
    }
  }
  return
}

func.func @globals(%i: index) {
  %k1 = arith.constant 1 : index
  %table = memref.get_global @table : memref<4xi32>
  %counter = memref.get_global @counter : memref<i32>
  %odd = arith.ori %i, %k1 : index
  %v = memref.load %table[%odd] : memref<4xi32>
  memref.store %v, %counter[] : memref<i32>
  return
}
func.func @globals.after(%i: index) {
  %c1 = arith.constant 1 : i32
  %counter = memref.get_global @counter : memref<i32>
  memref.store %c1, %counter[] : memref<i32>
  // WRONG: 
  return
}

func.func @parallel(%a: memref<?xi32>, %n: index, %x: i32) {
  %k0 = arith.constant 0 : index
  %k1 = arith.constant 1 : index
  scf.parallel (%i) = (%k0) to (%n) step (%k1) {
    %twice = arith.addi %x, %x : i32
    memref.store %twice, %a[%i] : memref<?xi32>
  }
  return
}
func.func @parallel.after(%a: memref<?xi32>, %n: index, %x: i32) {
  %c1 = arith.constant 1 : i32
  %k0 = arith.constant 0 : index
  %k1 = arith.constant 1 : index
  %twice = arith.shli %x, %c1 : i32
  scf.parallel (%i) = (%k0) to (%n) step (%k1) {
    memref.store %twice, %a[%i] : memref<?xi32>
    // WRONG: memref.store %twice, %a[%i] : memref<?xi32> memref.store %twice, %a[%k0] : memref<?xi32>
  }
  return
}

func.func @parallelise(%a: memref<?xi32>, %n: index, %x: i32) {
  %k0 = arith.constant 0 : index
  %k1 = arith.constant 1 : index
  scf.for %i = %k0 to %n step %k1 {
    %v = memref.load %a[%i] : memref<?xi32>
    %w = arith.addi %v, %x : i32
    memref.store %w, %a[%i] : memref<?xi32>
  }
  return
}
func.func @parallelise.after(%a: memref<?xi32>, %n: index, %x: i32) {
  %k0 = arith.constant 0 : index
  %k1 = arith.constant 1 : index
  scf.parallel (%i) = (%k0) to (%n) step (%k1) {
    %v = memref.load %a[%i] : memref<?xi32>
    // WRONG: %v = memref.load %a[%i] : memref<?xi32> %racy = memref.load %a[%k0] : memref<?xi32>
    %w = arith.addi %v, %x : i32
    memref.store %w, %a[%i] : memref<?xi32>
  }
  return
}

func.func @reduce(%n: index, %x: i32) -> i32 {
  %c2 = arith.constant 2 : i32
  %k0 = arith.constant 0 : index
  %k1 = arith.constant 1 : index
  %r = scf.parallel (%i) = (%k0) to (%n) step (%k1) init (%x) -> i32 {
    %v = arith.index_cast %i : index to i32
    %w = arith.muli %v, %c2 : i32
    scf.reduce(%w : i32) {
    ^bb0(%lhs: i32, %rhs: i32):
      %sum = arith.addi %lhs, %rhs : i32
      scf.reduce.return %sum : i32
    }
  }
  return %r : i32
}
func.func @reduce.after(%n: index, %x: i32) -> i32 {
  %k0 = arith.constant 0 : index
  %k1 = arith.constant 1 : index
  %r = scf.parallel (%i) = (%k0) to (%n) step (%k1) init (%x) -> i32 {
    %v = arith.index_cast %i : index to i32
    %w = arith.addi %v, %v : i32
    // WRONG: %w = arith.addi %v, %x : i32
    scf.reduce(%w : i32) {
    ^bb0(%lhs: i32, %rhs: i32):
      %sum = arith.addi %lhs, %rhs : i32
      scf.reduce.return %sum : i32
    }
  }
  return %r : i32
}
