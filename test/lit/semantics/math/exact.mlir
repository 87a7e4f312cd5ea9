// RUN: %twins

func.func @ceil(%x: f32) -> f32 {
  %negated = arith.negf %x : f32
  %floor = math.floor %negated : f32
  %r = math.ceil %x : f32
  // SAME: %r = arith.negf %floor : f32
  // WRONG: %r = math.trunc %x : f32
  return %r : f32
}

func.func @round(%x: f32) -> f32 {
  %size = math.absf %x : f32
  %rounded = math.round %size : f32
  %r = math.round %x : f32
  // SAME: %r = math.copysign %rounded, %x : f32
  // WRONG: %r = math.roundeven %x : f32
  return %r : f32
}

func.func @classes(%x: f64) -> i1 {
  %zero = arith.subf %x, %x : f64
  %r = math.isfinite %x : f64
  // SAME: %r = arith.cmpf ord, %zero, %zero : f64
  // WRONG: %r = math.isnormal %x : f64
  return %r : i1
}

func.func @bit_counts(%x: i12) -> i12 {
  %ones = arith.constant -1 : i12
  %less = arith.addi %x, %ones : i12
  %flipped = arith.xori %x, %ones : i12
  %trailing = arith.andi %less, %flipped : i12
  %r = math.cttz %x : i12
  // SAME: %r = math.ctpop %trailing : i12
  // WRONG: %r = math.ctlz %x : i12
  return %r : i12
}

func.func @ipowi(%x: i32) -> i32 {
  %c3 = arith.constant 3 : i32
  %square = arith.muli %x, %x : i32
  %size = math.absi %x : i32
  %r = math.ipowi %x, %c3 : i32
  // SAME: %r = arith.muli %square, %x : i32
  // WRONG: %r = arith.muli %square, %size : i32
  return %r : i32
}
