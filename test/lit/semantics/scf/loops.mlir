// RUN: %twins convert-scf-to-cf

func.func @for(%from: i16, %to: i16, %step: i16, %x: i16, %y: i16) -> i16 {
  %r:2 = scf.for %i = %from to %to step %step iter_args(%a = %x, %b = %y) -> (i16, i16) : i16 {
    %sum = arith.addi %a, %i : i16
    scf.yield %b, %sum : i16, i16
    // WRONG: scf.yield %sum, %b : i16, i16
  }
  return %r#0 : i16
}

func.func @unsigned_for(%from: i8, %to: i8) -> i8 {
  %c1 = arith.constant 1 : i8
  %r = scf.for unsigned %i = %from to %to step %c1 iter_args(%last = %c1) -> i8 : i8 {
  // WRONG: %r = scf.for %i = %from to %to step %c1 iter_args(%last = %c1) -> i8 : i8 {
    scf.yield %i : i8
  }
  return %r : i8
}

func.func @last_increment_overflows(%to: i8) {
  %c0 = arith.constant 0 : i8
  %step = arith.constant 1 : i8
  // WRONG: %step = arith.constant 2 : i8
  scf.for %i = %c0 to %to step %step : i8 {
  }
  return
}

func.func @while(%x: i8, %y: i8) -> i8 {
  %c0 = arith.constant 0 : i8
  %r:2 = scf.while (%a = %x, %b = %y) : (i8, i8) -> (i8, i8) {
    %more = arith.cmpi ne, %b, %c0 : i8
    scf.condition(%more) %b, %a : i8, i8
  } do {
  ^bb0(%divisor: i8, %dividend: i8):
    %rest = arith.remui %dividend, %divisor : i8
    // WRONG: %rest = arith.remsi %dividend, %divisor : i8
    scf.yield %divisor, %rest : i8, i8
  }
  return %r#1 : i8
}

func.func @if_guards_a_division(%x: i8, %y: i8) -> i8 {
  %c0 = arith.constant 0 : i8
  %safe = arith.cmpi ne, %y, %c0 : i8
  // WRONG: %safe = arith.cmpi ne, %x, %c0 : i8
  %r = scf.if %safe -> i8 {
    %quotient = arith.divui %x, %y : i8
    scf.yield %quotient : i8
  } else {
    scf.yield %c0 : i8
  }
  return %r : i8
}

func.func @index_switch(%x: i8, %y: i8) -> i8 {
  %selector = arith.index_cast %x : i8 to index
  %r = scf.index_switch %selector -> i8
  case 37 {
  // WRONG: case 38 {
    scf.yield %y : i8
  }
  default {
    scf.yield %x : i8
  }
  return %r : i8
}

func.func @execute_region(%c: i1, %x: i8, %y: i8) -> i8 {
  %r = scf.execute_region -> i8 {
    cf.cond_br %c, ^first, ^second
    // WRONG: cf.cond_br %c, ^second, ^first
  ^first:
    scf.yield %x : i8
  ^second:
    scf.yield %y : i8
  }
  return %r : i8
}

func.func @parallel_reduction(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.parallel (%i, %j) = (%c0, %c1) to (%n, %c3) step (%c3, %c1) init (%c1) -> index {
    %product = arith.muli %i, %j : index
    // WRONG: %product = arith.addi %i, %j : index
    scf.reduce(%product : index) {
    ^bb0(%a: index, %b: index):
      %sum = arith.addi %a, %b : index
      scf.reduce.return %sum : index
    }
  }
  return %r : index
}
