// Loops whose iterations do not pair one to one.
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

func.func @unroll_3(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> (i32) : i32 {
    %b = func.call @mix(%a, %i) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}
func.func @unroll_3.after(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %trips = arith.maxsi %n, %c0 : i32
  %rest = arith.remsi %trips, %c3 : i32
  %split = arith.subi %trips, %rest : i32
  %main = scf.for %i = %c0 to %split step %c3 iter_args(%a = %x) -> (i32) : i32 {
    %i1 = arith.addi %i, %c1 : i32
    %i2 = arith.addi %i, %c2 : i32
    %b = func.call @mix(%a, %i) : (i32, i32) -> i32
    %c = func.call @mix(%b, %i1) : (i32, i32) -> i32
    %d = func.call @mix(%c, %i2) : (i32, i32) -> i32
    scf.yield %d : i32
  }
  %r = scf.for %i = %split to %n step %c1 iter_args(%a = %main) -> (i32) : i32 {
  // WRONG: %r = scf.for %i = %split to %split step %c1 iter_args(%a = %main) -> (i32) : i32 {
    %b = func.call @mix(%a, %i) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}

func.func @unroll_2_with_tail(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> (i32) : i32 {
    %b = func.call @mix(%a, %i) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}
func.func @unroll_2_with_tail.after(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %trips = arith.maxsi %n, %c0 : i32
  %pairs = arith.shrui %trips, %c1 : i32
  %main = scf.for %k = %c0 to %pairs step %c1 iter_args(%a = %x) -> (i32) : i32 {
    %i = arith.shli %k, %c1 : i32
    %i1 = arith.ori %i, %c1 : i32
    %b = func.call @mix(%a, %i) : (i32, i32) -> i32
    %c = func.call @mix(%b, %i1) : (i32, i32) -> i32
    scf.yield %c : i32
  }
  %odd = arith.trunci %trips : i32 to i1
  // WRONG: %odd = arith.trunci %n : i32 to i1
  %last = arith.subi %n, %c1 : i32
  %tail = func.call @mix(%main, %last) : (i32, i32) -> i32
  %r = arith.select %odd, %tail, %main : i32
  return %r : i32
}

func.func @reroll(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c1023 = arith.constant 1023 : i32
  %half = arith.andi %n, %c1023 : i32
  %end = arith.shli %half, %c1 : i32
  %r = scf.for %i = %c0 to %end step %c2 iter_args(%a = %x) -> (i32) : i32 {
    %i1 = arith.addi %i, %c1 : i32
    %b = func.call @mix(%a, %i) : (i32, i32) -> i32
    %c = func.call @mix(%b, %i1) : (i32, i32) -> i32
    scf.yield %c : i32
  }
  return %r : i32
}
func.func @reroll.after(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c511 = arith.constant 511 : i32
  %c1023 = arith.constant 1023 : i32
  %half = arith.andi %n, %c1023 : i32
  // WRONG: %half = arith.andi %n, %c511 : i32
  %end = arith.shli %half, %c1 : i32
  %r = scf.for %i = %c0 to %end step %c1 iter_args(%a = %x) -> (i32) : i32 {
    %b = func.call @mix(%a, %i) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}

func.func @peel_first(%lo: i32, %n: i32, %x: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %r = scf.for %i = %lo to %n step %c1 iter_args(%a = %x) -> (i32) : i32 {
    %b = func.call @mix(%a, %i) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}
func.func @peel_first.after(%lo: i32, %n: i32, %x: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %runs = arith.cmpi slt, %lo, %n : i32
  // WRONG: %runs = arith.cmpi sle, %lo, %n : i32
  %r = scf.if %runs -> i32 {
    %first = func.call @mix(%x, %lo) : (i32, i32) -> i32
    %next = arith.addi %lo, %c1 : i32
    %q = scf.for %i = %next to %n step %c1 iter_args(%a = %first) -> (i32) : i32 {
      %b = func.call @mix(%a, %i) : (i32, i32) -> i32
      scf.yield %b : i32
    }
    scf.yield %q : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}

func.func @rotate(%lo: i32, %n: i32, %x: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %r = scf.for %i = %lo to %n step %c1 iter_args(%a = %x) -> (i32) : i32 {
    %b = func.call @mix(%a, %i) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}
func.func @rotate.after(%lo: i32, %n: i32, %x: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %runs = arith.cmpi slt, %lo, %n : i32
  cf.cond_br %runs, ^body(%lo, %x : i32, i32), ^exit(%x : i32)
^body(%i: i32, %a: i32):
  %b = func.call @mix(%a, %i) : (i32, i32) -> i32
  %next = arith.addi %i, %c1 : i32
  %more = arith.cmpi ne, %next, %n : i32
  // WRONG: %more = arith.cmpi ult, %next, %n : i32
  cf.cond_br %more, ^body(%next, %b : i32, i32), ^exit(%b : i32)
^exit(%r: i32):
  return %r : i32
}

func.func @pipeline(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> (i32) : i32 {
    %v = func.call @mix(%i, %x) : (i32, i32) -> i32
    %b = func.call @mix(%a, %v) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}
func.func @pipeline.after(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %runs = arith.cmpi slt, %c0, %n : i32
  %v0 = func.call @mix(%c0, %x) : (i32, i32) -> i32
  %q:2 = scf.for %i = %c1 to %n step %c1 iter_args(%a = %x, %v = %v0) -> (i32, i32) : i32 {
    %b = func.call @mix(%a, %v) : (i32, i32) -> i32
    %w = func.call @mix(%i, %x) : (i32, i32) -> i32
    scf.yield %b, %w : i32, i32
  }
  %last = func.call @mix(%q#0, %q#1) : (i32, i32) -> i32
  // WRONG: %last = func.call @mix(%q#0, %v0) : (i32, i32) -> i32
  %r = arith.select %runs, %last, %x : i32
  return %r : i32
}

func.func @unswitch(%n: i32, %x: i32, %flag: i1) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> (i32) : i32 {
    %b = scf.if %flag -> i32 {
      %t = func.call @mix(%a, %i) : (i32, i32) -> i32
      scf.yield %t : i32
    } else {
      %t = func.call @mix(%i, %a) : (i32, i32) -> i32
      scf.yield %t : i32
    }
    scf.yield %b : i32
  }
  return %r : i32
}
func.func @unswitch.after(%n: i32, %x: i32, %flag: i1) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r = scf.if %flag -> i32 {
    %q = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> (i32) : i32 {
      %t = func.call @mix(%a, %i) : (i32, i32) -> i32
      scf.yield %t : i32
    }
    scf.yield %q : i32
  } else {
    %q = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> (i32) : i32 {
      %t = func.call @mix(%i, %a) : (i32, i32) -> i32
      // WRONG: %t = func.call @mix(%a, %i) : (i32, i32) -> i32
      scf.yield %t : i32
    }
    scf.yield %q : i32
  }
  return %r : i32
}

func.func @split_range(%m: i32, %n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> (i32) : i32 {
    %early = arith.cmpi slt, %i, %m : i32
    %v = arith.select %early, %i, %x : i32
    %b = func.call @mix(%a, %v) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}
func.func @split_range.after(%m: i32, %n: i32, %x: i32) -> i32 {
  %cm1 = arith.constant -1 : i32
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %low = arith.minsi %m, %n : i32
  %mid = arith.maxsi %low, %c0 : i32
  // WRONG: %mid = arith.maxsi %low, %cm1 : i32
  %q = scf.for %i = %c0 to %mid step %c1 iter_args(%a = %x) -> (i32) : i32 {
    %b = func.call @mix(%a, %i) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  %r = scf.for %i = %mid to %n step %c1 iter_args(%a = %q) -> (i32) : i32 {
    %b = func.call @mix(%a, %x) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}

func.func @join_ranges(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %end = arith.maxsi %n, %c0 : i32
  %mid = arith.shrui %end, %c1 : i32
  %q = scf.for %i = %c0 to %mid step %c1 iter_args(%a = %x) -> (i32) : i32 {
    %b = func.call @mix(%a, %i) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  %r = scf.for %i = %mid to %end step %c1 iter_args(%a = %q) -> (i32) : i32 {
    %b = func.call @mix(%a, %i) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}
func.func @join_ranges.after(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> (i32) : i32 {
  // WRONG: %r = scf.for %i = %c1 to %n step %c1 iter_args(%a = %x) -> (i32) : i32 {
    %b = func.call @mix(%a, %i) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}

func.func @tile(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c1048575 = arith.constant 1048575 : i32
  %end = arith.andi %n, %c1048575 : i32
  %r = scf.for %i = %c0 to %end step %c1 iter_args(%a = %x) -> (i32) : i32 {
    %b = func.call @mix(%a, %i) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}
func.func @tile.after(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c31 = arith.constant 31 : i32
  %c32 = arith.constant 32 : i32
  %c1048575 = arith.constant 1048575 : i32
  %end = arith.andi %n, %c1048575 : i32
  %r = scf.for %base = %c0 to %end step %c32 iter_args(%s = %x) -> (i32) : i32 {
    %left = arith.subi %end, %base : i32
    %size = arith.minsi %left, %c32 : i32
    // WRONG: %size = arith.minsi %left, %c31 : i32
    %q = scf.for %j = %c0 to %size step %c1 iter_args(%a = %s) -> (i32) : i32 {
      %i = arith.addi %base, %j : i32
      %b = func.call @mix(%a, %i) : (i32, i32) -> i32
      scf.yield %b : i32
    }
    scf.yield %q : i32
  }
  return %r : i32
}

func.func @coalesce(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c12 = arith.constant 12 : i32
  %c65535 = arith.constant 65535 : i32
  %rows = arith.andi %n, %c65535 : i32
  %r = scf.for %i = %c0 to %rows step %c1 iter_args(%s = %x) -> (i32) : i32 {
    %q = scf.for %j = %c0 to %c12 step %c1 iter_args(%a = %s) -> (i32) : i32 {
      %v = arith.xori %i, %j : i32
      %b = func.call @mix(%a, %v) : (i32, i32) -> i32
      scf.yield %b : i32
    }
    scf.yield %q : i32
  }
  return %r : i32
}
func.func @coalesce.after(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c12 = arith.constant 12 : i32
  %c24 = arith.constant 24 : i32
  %c65535 = arith.constant 65535 : i32
  %rows = arith.andi %n, %c65535 : i32
  %all = arith.muli %rows, %c12 : i32
  %r = scf.for %k = %c0 to %all step %c1 iter_args(%a = %x) -> (i32) : i32 {
    %i = arith.divui %k, %c12 : i32
    %j = arith.remui %k, %c12 : i32
    // WRONG: %j = arith.remui %k, %c24 : i32
    %v = arith.xori %i, %j : i32
    %b = func.call @mix(%a, %v) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}

func.func @distribute(%n: i32, %x: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : i32
  %c2 = arith.constant 2 : i32
  %r:2 = scf.for %i = %c0 to %n step %c2 iter_args(%a = %x, %s = %c0) -> (i32, i32) : i32 {
    %b = func.call @mix(%a, %i) : (i32, i32) -> i32
    %t = func.call @mix(%s, %x) : (i32, i32) -> i32
    scf.yield %b, %t : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
func.func @distribute.after(%n: i32, %x: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %q = scf.for %i = %c0 to %n step %c2 iter_args(%s = %c0) -> (i32) : i32 {
  // WRONG: %q = scf.for %i = %c1 to %n step %c2 iter_args(%s = %c0) -> (i32) : i32 {
    %t = func.call @mix(%s, %x) : (i32, i32) -> i32
    scf.yield %t : i32
  }
  %p = scf.for %i = %c0 to %n step %c2 iter_args(%a = %x) -> (i32) : i32 {
    %b = func.call @mix(%a, %i) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %p, %q : i32, i32
}

func.func @inner_unroll(%n: i32, %m: i32, %x: i32) -> i32 {
  %cm2 = arith.constant -2 : i32
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %end = arith.andi %m, %cm2 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %x) -> (i32) : i32 {
    %q = scf.for %j = %c0 to %end step %c1 iter_args(%a = %s) -> (i32) : i32 {
      %b = func.call @mix(%a, %j) : (i32, i32) -> i32
      scf.yield %b : i32
    }
    %t = func.call @mix(%q, %i) : (i32, i32) -> i32
    scf.yield %t : i32
  }
  return %r : i32
}
func.func @inner_unroll.after(%n: i32, %m: i32, %x: i32) -> i32 {
  %cm2 = arith.constant -2 : i32
  %cm1 = arith.constant -1 : i32
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %end = arith.andi %m, %cm2 : i32
  // WRONG: %end = arith.andi %m, %cm1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %x) -> (i32) : i32 {
    %q = scf.for %j = %c0 to %end step %c2 iter_args(%a = %s) -> (i32) : i32 {
      %j1 = arith.addi %j, %c1 : i32
      %b = func.call @mix(%a, %j) : (i32, i32) -> i32
      %c = func.call @mix(%b, %j1) : (i32, i32) -> i32
      scf.yield %c : i32
    }
    %t = func.call @mix(%q, %i) : (i32, i32) -> i32
    scf.yield %t : i32
  }
  return %r : i32
}
