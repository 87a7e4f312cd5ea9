// Each op beside another way to compute it.
// RUN: %twins

func.func @subi(%x: i8, %y: i8) -> i8 {
  %ones = arith.constant -1 : i8
  %negated = arith.muli %y, %ones : i8
  %r = arith.subi %x, %y : i8
  // SAME: %r = arith.addi %x, %negated : i8
  // WRONG: %r = arith.subi %y, %x : i8
  return %r : i8
}

func.func @xori(%x: i7, %y: i7) -> i7 {
  %either = arith.ori %x, %y : i7
  %both = arith.andi %x, %y : i7
  %r = arith.xori %x, %y : i7
  // SAME: %r = arith.subi %either, %both : i7
  // WRONG: %r = arith.addi %either, %both : i7
  return %r : i7
}

func.func @remsi(%x: i16, %y: i16) -> i16 {
  %quotient = arith.divsi %x, %y : i16
  %whole = arith.muli %quotient, %y : i16
  %r = arith.remsi %x, %y : i16
  // SAME: %r = arith.subi %x, %whole : i16
  // WRONG: %r = arith.remui %x, %y : i16
  return %r : i16
}

func.func @remui_wide(%x: i130, %y: i130) -> i130 {
  %quotient = arith.divui %x, %y : i130
  %whole = arith.muli %quotient, %y : i130
  %r = arith.remui %x, %y : i130
  // SAME: %r = arith.subi %x, %whole : i130
  // WRONG: %r = arith.remsi %x, %y : i130
  return %r : i130
}

func.func @floordivsi(%x: i32) -> i32 {
  %c2 = arith.constant 2 : i32
  %c4 = arith.constant 4 : i32
  %r = arith.floordivsi %x, %c4 : i32
  // SAME: %r = arith.shrsi %x, %c2 : i32
  // WRONG: %r = arith.divsi %x, %c4 : i32
  return %r : i32
}

func.func @ceildivsi(%x: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %half = arith.shrsi %x, %c1 : i32
  %r = arith.ceildivsi %x, %c2 : i32
  // SAME: %r = arith.subi %x, %half : i32
  // WRONG: %r = arith.ceildivui %x, %c2 : i32
  return %r : i32
}

func.func @ceildivui(%x: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %half = arith.shrui %x, %c1 : i32
  %next = arith.addi %x, %c1 : i32
  %r = arith.ceildivui %x, %c2 : i32
  // SAME: %r = arith.subi %x, %half : i32
  // WRONG: %r = arith.shrui %next, %c1 : i32
  return %r : i32
}

func.func @shli(%x: i64) -> i64 {
  %c3 = arith.constant 3 : i64
  %c8 = arith.constant 8 : i64
  %r = arith.shli %x, %c3 : i64
  // SAME: %r = arith.muli %x, %c8 : i64
  // WRONG: %r = arith.shli %x, %c8 : i64
  return %r : i64
}

func.func @extremes(%x: i8, %y: i8) -> (i8, i8) {
  %less = arith.cmpi slt, %x, %y : i8
  %above = arith.cmpi ugt, %x, %y : i8
  %r = arith.minsi %x, %y : i8
  // SAME: %r = arith.select %less, %x, %y : i8
  // WRONG: %r = arith.minui %x, %y : i8
  %s = arith.maxui %x, %y : i8
  // SAME: %s = arith.select %above, %x, %y : i8
  return %r, %s : i8, i8
}

func.func @i1_is_signed(%x: i1, %y: i1) -> i1 {
  %r = arith.maxsi %x, %y : i1
  // SAME: %r = arith.andi %x, %y : i1
  // WRONG: %r = arith.ori %x, %y : i1
  return %r : i1
}

func.func @extended_product(%x: i8, %y: i8) -> i8 {
  %c8 = arith.constant 8 : i16
  %a = arith.extsi %x : i8 to i16
  %b = arith.extsi %y : i8 to i16
  %product = arith.muli %a, %b : i16
  %top = arith.shrui %product, %c8 : i16
  %low, %high = arith.mulsi_extended %x, %y : i8
  // SAME: %high = arith.trunci %top : i16 to i8
  // WRONG: %low, %high = arith.mului_extended %x, %y : i8
  return %high : i8
}

func.func @carry(%x: i8, %y: i8) -> i1 {
  %wrapped = arith.addi %x, %y : i8
  %sum, %carry = arith.addui_extended %x, %y : i8, i1
  // SAME: %carry = arith.cmpi ult, %wrapped, %y : i8
  // WRONG: %carry = arith.cmpi ule, %wrapped, %y : i8
  return %carry : i1
}

func.func @index_cast(%x: i32) -> index {
  %wide = arith.extsi %x : i32 to i64
  %r = arith.index_cast %x : i32 to index
  // SAME: %r = arith.index_castui %wide : i64 to index
  // WRONG: %r = arith.index_castui %x : i32 to index
  return %r : index
}

func.func @each_element(%x: tensor<?x3xi8>) -> tensor<?x3xi8> {
  %r = arith.andi %x, %x : tensor<?x3xi8>
  // SAME: %r = arith.maxui %x, %x : tensor<?x3xi8>
  // WRONG: %r = arith.muli %x, %x : tensor<?x3xi8>
  return %r : tensor<?x3xi8>
}
