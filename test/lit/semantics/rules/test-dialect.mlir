// Ops of MLIR's `test` dialect have a meaning under an --opt that knows them.
// RUN: %twins --opt mlir-opt

func.func @with_bounds() -> i1 {
  %x = test.with_bounds {umin = 3 : i8, umax = 9 : i8, smin = 3 : i8, smax = 9 : i8} : i8
  %limit = arith.constant 10 : i8
  // SAME: %limit = arith.constant 11 : i8
  // WRONG: %limit = arith.constant 9 : i8
  %r = arith.cmpi ult, %x, %limit : i8
  return %r : i1
}

func.func @reflect_bounds(%x: i8) -> i8 {
  %c7 = arith.constant 7 : i8
  %y = arith.andi %x, %c7 : i8
  %r = test.reflect_bounds %y : i8
  // SAME: %r = test.reflect_bounds {umin = 0 : ui8, umax = 7 : ui8, smin = 0 : si8, smax = 7 : si8} %y : i8
  // WRONG: %r = test.reflect_bounds {umin = 0 : ui8, umax = 6 : ui8, smin = 0 : si8, smax = 7 : si8} %y : i8
  return %r : i8
}

func.func @branch_and_increment(%x: i8) -> i8 {
  "test.br"(%x)[^next] : (i8) -> ()
^next(%y: i8):
  %one = "test.constant"() {value = 1 : i8} : () -> i8
  %r = test.increment %y : i8
  // SAME: %r = arith.addi %x, %one : i8
  // WRONG: %r = arith.subi %x, %one : i8
  return %r : i8
}

func.func @read(%m: memref<i32>, %x: i32) -> (i32, i32) {
  %a = "test.op_with_memread"() : () -> i32
  %b = "test.op_with_memread"() : () -> i32
  // SAME: %b = arith.ori %a, %a : i32
  // WRONG: %b = arith.addi %a, %x : i32
  return %a, %b : i32, i32
}

func.func @region_if(%x: i8, %y: i8) -> i8 {
  %r = "test.region_if"(%x) ({
  ^bb0(%a: i8):
    "test.region_if_yield"(%a) : (i8) -> ()
  }, {
  ^bb0(%b: i8):
    "test.region_if_yield"(%b) : (i8) -> ()
    // SAME: "test.region_if_yield"(%x) : (i8) -> ()
    // WRONG: "test.region_if_yield"(%y) : (i8) -> ()
  }, {
  ^bb0(%c: i8):
    "test.region_if_yield"(%c) : (i8) -> ()
  }) : (i8) -> i8
  return %r : i8
}
