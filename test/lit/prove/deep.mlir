// Differences that need one rare input, or many iterations.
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

func.func @rare_value(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> (i32) : i32 {
    %b = func.call @mix(%a, %i) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}
func.func @rare_value.after(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c69069 = arith.constant 69069 : i32
  %c1234567 = arith.constant 1234567 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> (i32) : i32 {
    %hash = arith.muli %a, %c69069 : i32
    %rare = arith.cmpi eq, %hash, %c1234567 : i32
    %v = arith.select %rare, %i, %i : i32
    // WRONG: %v = arith.select %rare, %n, %i : i32
    %b = func.call @mix(%a, %v) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}

func.func @narrow_counter(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> (i32) : i32 {
    %b = func.call @mix(%a, %i) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}
func.func @narrow_counter.after(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> (i32) : i32 {
    %short = arith.trunci %i : i32 to i31
    %long = arith.extui %short : i31 to i32
    // WRONG: %s = arith.trunci %i : i32 to i20 %long = arith.extui %s : i20 to i32
    %b = func.call @mix(%a, %long) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}

func.func @late_and_rare(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> (i32) : i32 {
    %b = func.call @mix(%a, %i) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}
func.func @late_and_rare.after(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c30011 = arith.constant 30011 : i32
  %c40503 = arith.constant 40503 : i32
  %c99991 = arith.constant 99991 : i32
  %key = arith.muli %x, %c40503 : i32
  %rare = arith.cmpi eq, %key, %c99991 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> (i32) : i32 {
    %late = arith.cmpi eq, %i, %c30011 : i32
    %both = arith.andi %rare, %late : i1
    %v = arith.select %both, %i, %i : i32
    // WRONG: %v = arith.select %both, %x, %i : i32
    %b = func.call @mix(%a, %v) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}

func.func @far_start(%lo: i32, %n: i32, %x: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %r = scf.for %i = %lo to %n step %c1 iter_args(%a = %x) -> (i32) : i32 {
    %b = func.call @mix(%a, %i) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}
func.func @far_start.after(%lo: i32, %n: i32, %x: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c2000000001 = arith.constant 2000000001 : i32
  %r = scf.for %i = %lo to %n step %c1 iter_args(%a = %x) -> (i32) : i32 {
    %scaled = arith.muli %i, %c3 : i32
    %rare = arith.cmpi eq, %scaled, %c2000000001 : i32
    %v = arith.select %rare, %i, %i : i32
    // WRONG: %v = arith.select %rare, %x, %i : i32
    %b = func.call @mix(%a, %v) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}

func.func @last_trip(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> (i32) : i32 {
    %b = func.call @mix(%a, %i) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}
func.func @last_trip.after(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c23 = arith.constant 23 : i32
  %c617 = arith.constant 617 : i32
  %c1000 = arith.constant 1000 : i32
  %low = arith.remui %n, %c1000 : i32
  %high = arith.divui %n, %c1000 : i32
  %p = arith.cmpi eq, %low, %c617 : i32
  %q = arith.cmpi eq, %high, %c23 : i32
  %both = arith.andi %p, %q : i1
  %end = arith.select %both, %n, %n : i32
  // WRONG: %end = arith.select %both, %low, %n : i32
  %r = scf.for %i = %c0 to %end step %c1 iter_args(%a = %x) -> (i32) : i32 {
    %b = func.call @mix(%a, %i) : (i32, i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}

func.func @sum_overflows(%n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %c0) -> (i32) : i32 {
    %b = arith.addi %a, %i : i32
    scf.yield %b : i32
  }
  return %r : i32
}
func.func @sum_overflows.after(%n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %c0) -> (i32) : i32 {
    %b = arith.addi %i, %a : i32
    // WRONG: %b = arith.addi %i, %a overflow<nsw> : i32
    scf.yield %b : i32
  }
  return %r : i32
}
