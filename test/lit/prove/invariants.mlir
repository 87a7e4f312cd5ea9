// Loops that pair one to one, and need more than equalities.
// RUN: %pairs

func.func private @mix(%a: i32, %i: i32) -> i32 {
  %c5 = arith.constant 5 : i32
  %c31 = arith.constant 31 : i32
  %high = arith.shrui %a, %c5 : i32
  %mixed = arith.xori %a, %high : i32
  %scaled = arith.muli %mixed, %c31 : i32
  %sum = arith.addi %scaled, %i : i32
  return %sum : i32
}

func.func @squares(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> (i32) : i32 {
    %square = arith.muli %i, %i : i32
    %b = func.call @mix(%a, %square) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}
func.func @squares.after(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %r:3 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x, %square = %c0, %odd = %c1) -> (i32, i32, i32) : i32 {
    %b = func.call @mix(%a, %square) : (i32, i32) -> i32
    %next = arith.addi %square, %odd : i32
    %more = arith.addi %odd, %c2 : i32
    // WRONG: %more = arith.addi %odd, %c1 : i32
    scf.yield %b, %next, %more : i32, i32, i32
  }
  return %r#0 : i32
}

func.func @closed_form(%n: i32, %x: i32, %d: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r = scf.while (%i = %c0, %a = %x) : (i32, i32) -> i32 {
    %more = arith.cmpi slt, %i, %n : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%i: i32):
    %next = arith.addi %i, %c1 : i32
    scf.yield %next, %x : i32, i32
  }
  %q = scf.for %i = %c0 to %n step %c1 iter_args(%a = %r) -> (i32) : i32 {
    %b = arith.addi %a, %d : i32
    scf.yield %b : i32
  }
  return %q : i32
}
func.func @closed_form.after(%n: i32, %x: i32, %d: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %trips = arith.maxsi %n, %c0 : i32
  // WRONG: %trips = arith.maxsi %n, %n : i32
  %all = arith.muli %trips, %d : i32
  %r = arith.addi %trips, %all : i32
  return %r : i32
}

func.func @factor_out(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %c0) -> (i32) : i32 {
    %v = func.call @mix(%i, %x) : (i32, i32) -> i32
    %scaled = arith.muli %v, %x : i32
    %b = arith.addi %a, %scaled : i32
    scf.yield %b : i32
  }
  return %r : i32
}
func.func @factor_out.after(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %q = scf.for %i = %c0 to %n step %c1 iter_args(%a = %c0) -> (i32) : i32 {
  // WRONG: %q = scf.for %i = %c0 to %n step %c1 iter_args(%a = %c1) -> (i32) : i32 {
    %v = func.call @mix(%i, %x) : (i32, i32) -> i32
    %b = arith.addi %a, %v : i32
    scf.yield %b : i32
  }
  %r = arith.muli %q, %x : i32
  return %r : i32
}

func.func @stays_even(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c6 = arith.constant 6 : i32
  %start = arith.shli %x, %c1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %start) -> (i32) : i32 {
    %low = arith.andi %a, %c1 : i32
    %t = arith.muli %a, %c3 : i32
    %u = arith.addi %t, %c6 : i32
    %b = arith.addi %u, %low : i32
    scf.yield %b : i32
  }
  return %r : i32
}
func.func @stays_even.after(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c6 = arith.constant 6 : i32
  %c7 = arith.constant 7 : i32
  %start = arith.shli %x, %c1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %start) -> (i32) : i32 {
    %t = arith.muli %a, %c3 : i32
    %b = arith.addi %t, %c6 : i32
    // WRONG: %b = arith.addi %t, %c7 : i32
    scf.yield %b : i32
  }
  return %r : i32
}

func.func @wrapping_counter(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c7 = arith.constant 7 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> (i32) : i32 {
    %phase = arith.remsi %i, %c7 : i32
    %row = arith.divsi %i, %c7 : i32
    %v = arith.xori %phase, %row : i32
    %b = func.call @mix(%a, %v) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}
func.func @wrapping_counter.after(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c7 = arith.constant 7 : i32
  %r:3 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x, %phase = %c0, %row = %c0) -> (i32, i32, i32) : i32 {
    %v = arith.xori %phase, %row : i32
    %b = func.call @mix(%a, %v) : (i32, i32) -> i32
    %next = arith.addi %phase, %c1 : i32
    %wraps = arith.cmpi eq, %next, %c7 : i32
    // WRONG: %wraps = arith.cmpi eq, %phase, %c7 : i32
    %phase2 = arith.select %wraps, %c0, %next : i32
    %carry = arith.extui %wraps : i1 to i32
    %row2 = arith.addi %row, %carry : i32
    scf.yield %b, %phase2, %row2 : i32, i32, i32
  }
  return %r#0 : i32
}

func.func @widen_counter(%lo: i32, %n: i32, %x: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %r = scf.for %i = %lo to %n step %c1 iter_args(%a = %x) -> (i32) : i32 {
    %b = func.call @mix(%a, %i) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}
func.func @widen_counter.after(%lo: i32, %n: i32, %x: i32) -> i32 {
  %k1 = arith.constant 1 : index
  %from = arith.index_cast %lo : i32 to index
  // WRONG: %from = arith.index_castui %lo : i32 to index
  %to = arith.index_cast %n : i32 to index
  %r = scf.for %wide = %from to %to step %k1 iter_args(%a = %x) -> i32 {
    %i = arith.index_cast %wide : index to i32
    %b = func.call @mix(%a, %i) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}

func.func @replace_test(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c12 = arith.constant 12 : i32
  %c65535 = arith.constant 65535 : i32
  %end = arith.andi %n, %c65535 : i32
  %r = scf.for %i = %c0 to %end step %c1 iter_args(%a = %x) -> (i32) : i32 {
    %p = arith.muli %i, %c12 : i32
    %b = func.call @mix(%a, %p) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}
func.func @replace_test.after(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c12 = arith.constant 12 : i32
  %c32767 = arith.constant 32767 : i32
  %c65535 = arith.constant 65535 : i32
  %end = arith.andi %n, %c65535 : i32
  // WRONG: %end = arith.andi %n, %c32767 : i32
  %limit = arith.muli %end, %c12 : i32
  %r = scf.for %p = %c0 to %limit step %c12 iter_args(%a = %x) -> (i32) : i32 {
    %b = func.call @mix(%a, %p) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}

func.func @normalise(%lo: i32, %n: i32, %x: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %r = scf.for %i = %lo to %n step %c1 iter_args(%a = %x) -> (i32) : i32 {
    %b = func.call @mix(%a, %i) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}
func.func @normalise.after(%lo: i32, %n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %top = arith.maxsi %n, %lo : i32
  // WRONG: %top = arith.maxsi %n, %n : i32
  %trips = arith.subi %top, %lo : i32
  %r = scf.for unsigned %k = %c0 to %trips step %c1 iter_args(%a = %x) -> i32 : i32 {
    %i = arith.addi %k, %lo : i32
    // WRONG: %i = arith.subi %k, %lo : i32
    %b = func.call @mix(%a, %i) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}

func.func @promote_cell(%n: i32, %cells: memref<4xi32>) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %k2 = arith.constant 2 : index
  scf.for %i = %c0 to %n step %c1 : i32 {
    %a = memref.load %cells[%k2] : memref<4xi32>
    %b = func.call @mix(%a, %i) : (i32, i32) -> i32
    memref.store %b, %cells[%k2] : memref<4xi32>
  }
  return
}
func.func @promote_cell.after(%n: i32, %cells: memref<4xi32>) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %k1 = arith.constant 1 : index
  %k2 = arith.constant 2 : index
  %first = memref.load %cells[%k2] : memref<4xi32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %first) -> (i32) : i32 {
    %b = func.call @mix(%a, %i) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  memref.store %r, %cells[%k2] : memref<4xi32>
  // WRONG: memref.store %r, %cells[%k1] : memref<4xi32>
  return
}

func.func @running_maximum(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%best = %c0) -> (i32) : i32 {
    %v = func.call @mix(%x, %i) : (i32, i32) -> i32
    %b = arith.maxsi %best, %v : i32
    scf.yield %b : i32
  }
  %clamped = arith.maxsi %r, %c0 : i32
  return %clamped : i32
}
func.func @running_maximum.after(%n: i32, %x: i32) -> i32 {
  %cm1 = arith.constant -1 : i32
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%best = %c0) -> (i32) : i32 {
  // WRONG: %r = scf.for %i = %c0 to %n step %c1 iter_args(%best = %cm1) -> (i32) : i32 {
    %v = func.call @mix(%x, %i) : (i32, i32) -> i32
    %b = arith.maxsi %best, %v : i32
    scf.yield %b : i32
  }
  return %r : i32
}

func.func @toggle(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> (i32) : i32 {
    %odd = arith.andi %i, %c1 : i32
    %b = func.call @mix(%a, %odd) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}
func.func @toggle.after(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x, %odd = %c0) -> (i32, i32) : i32 {
    %b = func.call @mix(%a, %odd) : (i32, i32) -> i32
    %even = arith.xori %odd, %c1 : i32
    // WRONG: %even = arith.ori %odd, %c1 : i32
    scf.yield %b, %even : i32, i32
  }
  return %r#0 : i32
}

func.func @ordered_pair(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r:3 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x, %low = %x, %high = %x) -> (i32, i32, i32) : i32 {
    %b = func.call @mix(%a, %i) : (i32, i32) -> i32
    %low2 = arith.minsi %low, %b : i32
    %high2 = arith.maxsi %high, %b : i32
    scf.yield %b, %low2, %high2 : i32, i32, i32
  }
  %top = arith.maxsi %r#1, %r#2 : i32
  return %top : i32
}
func.func @ordered_pair.after(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x, %high = %x) -> (i32, i32) : i32 {
    %b = func.call @mix(%a, %i) : (i32, i32) -> i32
    %high2 = arith.maxsi %high, %b : i32
    // WRONG: %high2 = arith.maxsi %x, %b : i32
    scf.yield %b, %high2 : i32, i32
  }
  return %r#1 : i32
}

func.func @dynamic_step(%n: i32, %step: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %r = scf.for %i = %c0 to %n step %step iter_args(%a = %x) -> (i32) : i32 {
    %p = arith.muli %i, %x : i32
    %b = func.call @mix(%a, %p) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}
func.func @dynamic_step.after(%n: i32, %step: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %stride = arith.muli %step, %x : i32
  %r:2 = scf.for %i = %c0 to %n step %step iter_args(%a = %x, %p = %c0) -> (i32, i32) : i32 {
    %b = func.call @mix(%a, %p) : (i32, i32) -> i32
    %q = arith.addi %p, %stride : i32
    // WRONG: %q = arith.addi %p, %x : i32
    scf.yield %b, %q : i32, i32
  }
  return %r#0 : i32
}
