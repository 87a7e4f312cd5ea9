// A flag may be added only where it cannot be broken.
// RUN: %twins

func.func @nsw(%x: i8) -> i16 {
  %a = arith.extsi %x : i8 to i16
  %r = arith.addi %a, %a : i16
  // SAME: %r = arith.addi %a, %a overflow<nsw> : i16
  // WRONG: %r = arith.addi %a, %a overflow<nuw> : i16
  return %r : i16
}

func.func @nuw(%x: i8) -> i16 {
  %a = arith.extui %x : i8 to i16
  %r = arith.muli %a, %a : i16
  // SAME: %r = arith.muli %a, %a overflow<nuw> : i16
  // WRONG: %r = arith.muli %a, %a overflow<nsw> : i16
  return %r : i16
}

func.func @shift_wraps(%x: i8) -> i16 {
  %c8 = arith.constant 8 : i16
  %a = arith.extui %x : i8 to i16
  %r = arith.shli %a, %c8 : i16
  // SAME: %r = arith.shli %a, %c8 overflow<nuw> : i16
  // WRONG: %r = arith.shli %a, %c8 overflow<nsw> : i16
  return %r : i16
}

func.func @truncation_wraps(%x: i8) -> i8 {
  %a = arith.extsi %x : i8 to i16
  %r = arith.trunci %a : i16 to i8
  // SAME: %r = arith.trunci %a overflow<nsw> : i16 to i8
  // WRONG: %r = arith.trunci %a overflow<nuw> : i16 to i8
  return %r : i8
}

func.func @exact(%x: i8) -> (i8, i8) {
  %c2 = arith.constant 2 : i8
  %even = arith.addi %x, %x : i8
  %r = arith.divsi %even, %c2 : i8
  // SAME: %r = arith.divsi %even, %c2 exact : i8
  %s = arith.shrui %even, %c2 : i8
  // WRONG: %s = arith.shrui %even, %c2 exact : i8
  return %r, %s : i8, i8
}

func.func @oversized_shift(%x: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %c7 = arith.constant 7 : i8
  %amount = arith.andi %x, %c7 : i8
  %r = arith.constant 0 : i8
  // SAME: %r = arith.shrui %zero, %amount : i8
  // WRONG: %r = arith.shrui %zero, %x : i8
  return %r : i8
}

func.func @select_hides_poison(%x: i1) -> i1 {
  %false = arith.constant false
  %poison = ub.poison : i1
  %r = arith.constant false
  // SAME: %r = arith.select %false, %poison, %false : i1
  // WRONG: %r = arith.andi %false, %poison : i1
  return %r : i1
}

func.func @unused_division(%x: i8, %y: i8) -> i8 {
  %c1 = arith.constant 1 : i8
  %odd = arith.ori %y, %c1 : i8
  // SAME: %odd = arith.ori %y, %c1 : i8
  // SAME: %unused = arith.divui %x, %odd : i8
  // WRONG: %unused = arith.divui %x, %y : i8
  return %x : i8
}

func.func @minimum_by_minus_one(%x: i8) -> i8 {
  %ones = arith.constant -1 : i8
  %c1 = arith.constant 1 : i8
  %r = arith.constant 0 : i8
  // SAME: %r = arith.remsi %x, %c1 : i8
  // WRONG: %r = arith.remsi %x, %ones : i8
  return %r : i8
}
