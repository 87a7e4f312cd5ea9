// RUN: %twins

func.func private @double(%x: i8) -> i8 {
  %r = arith.addi %x, %x : i8
  return %r : i8
}

func.func private @square(%x: i8) -> i8 {
  %r = arith.muli %x, %x : i8
  return %r : i8
}

func.func private @outside(i8) -> i8
func.func private @touch(memref<2xi8>)

func.func @call(%x: i8) -> i8 {
  %r = call @double(%x) : (i8) -> i8
  // SAME: %r = arith.addi %x, %x : i8
  // WRONG: %r = call @square(%x) : (i8) -> i8
  return %r : i8
}

func.func @call_indirect(%c: i1, %x: i8) -> i8 {
  %f = constant @double : (i8) -> i8
  %g = constant @square : (i8) -> i8
  %doubled = call @double(%x) : (i8) -> i8
  %squared = call @square(%x) : (i8) -> i8
  %callee = arith.select %c, %f, %g : (i8) -> i8
  %r = call_indirect %callee(%x) : (i8) -> i8
  // SAME: %r = arith.select %c, %doubled, %squared : i8
  // WRONG: %r = arith.select %c, %squared, %doubled : i8
  return %r : i8
}

func.func @events_are_not_merged(%x: i8) -> i8 {
  %a = call @outside(%x) : (i8) -> i8
  %b = call @outside(%x) : (i8) -> i8
  %r = arith.addi %a, %b : i8
  // SAME: %r = arith.addi %b, %a : i8
  // WRONG: %r = arith.addi %a, %a : i8
  return %r : i8
}

func.func @an_event_may_not_return(%x: i8, %y: i8) -> i8 {
  %a = call @outside(%x) : (i8) -> i8
  // WRONG: %early = arith.divui %x, %y : i8
  // WRONG: %a = call @outside(%x) : (i8) -> i8
  %r = arith.divui %x, %y : i8
  // SAME: %r = arith.divui %x, %y {again} : i8
  return %r : i8
}

func.func @events_write_only_escaped_buffers(%x: i8) -> (i8, i8) {
  %c0 = arith.constant 0 : index
  %own = memref.alloca() : memref<2xi8>
  %shared = memref.alloca() : memref<2xi8>
  memref.store %x, %own[%c0] : memref<2xi8>
  memref.store %x, %shared[%c0] : memref<2xi8>
  call @touch(%shared) : (memref<2xi8>) -> ()
  %r = memref.load %own[%c0] : memref<2xi8>
  // SAME: %r = arith.ori %x, %x : i8
  %s = memref.load %shared[%c0] : memref<2xi8>
  // WRONG: %s = arith.ori %x, %x : i8
  return %r, %s : i8, i8
}
