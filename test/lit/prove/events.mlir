// Events, definedness and termination.
// RUN: %pairs

func.func private @log(i32)
func.func private @next() -> i32
func.func private @visit(memref<2xi32>)

func.func @in_a_loop(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %c0) -> (i32) : i32 {
    %twice = arith.muli %x, %c2 : i32
    func.call @log(%twice) : (i32) -> ()
    %v = func.call @next() : () -> i32
    %t = arith.addi %s, %v : i32
    scf.yield %t : i32
  }
  return %r : i32
}
func.func @in_a_loop.after(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %twice = arith.addi %x, %x : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %c0) -> (i32) : i32 {
    func.call @log(%twice) : (i32) -> ()
    // WRONG: func.call @log(%x) : (i32) -> ()
    %v = func.call @next() : () -> i32
    %t = arith.addi %v, %s : i32
    scf.yield %t : i32
  }
  return %r : i32
}

// An event may not return, so a division may move after one but not before.
func.func @division_after_event(%x: i32, %y: i32) -> i32 {
  func.call @log(%x) : (i32) -> ()
  %q = arith.divui %x, %y : i32
  func.call @log(%y) : (i32) -> ()
  return %q : i32
}
func.func @division_after_event.after(%x: i32, %y: i32) -> i32 {
  func.call @log(%x) : (i32) -> ()
  // WRONG: %early = arith.divui %x, %y : i32 func.call @log(%x) : (i32) -> ()
  func.call @log(%y) : (i32) -> ()
  %q = arith.divui %x, %y : i32
  return %q : i32
}

func.func @poison_operand(%x: i32, %y: i32) {
  %sum = arith.addi %x, %y overflow<nsw> : i32
  func.call @log(%sum) : (i32) -> ()
  return
}
func.func @poison_operand.after(%x: i32, %y: i32) {
  %sum = arith.addi %x, %y : i32
  // WRONG: %sum = arith.addi %x, %y overflow<nuw> : i32
  func.call @log(%sum) : (i32) -> ()
  return
}

func.func @escaped(%x: i32) -> i32 {
  %c7 = arith.constant 7 : i32
  %k0 = arith.constant 0 : index
  %k1 = arith.constant 1 : index
  %cells = memref.alloc() : memref<2xi32>
  memref.store %c7, %cells[%k0] : memref<2xi32>
  memref.store %x, %cells[%k0] : memref<2xi32>
  func.call @visit(%cells) : (memref<2xi32>) -> ()
  memref.store %x, %cells[%k1] : memref<2xi32>
  func.call @log(%x) : (i32) -> ()
  %r = memref.load %cells[%k1] : memref<2xi32>
  return %r : i32
}
func.func @escaped.after(%x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %k0 = arith.constant 0 : index
  %k1 = arith.constant 1 : index
  %cells = memref.alloca() : memref<2xi32>
  memref.store %x, %cells[%k0] : memref<2xi32>
  func.call @visit(%cells) : (memref<2xi32>) -> ()
  memref.store %x, %cells[%k1] : memref<2xi32>
  func.call @log(%x) : (i32) -> ()
  %r = memref.load %cells[%k1] : memref<2xi32>
  // WRONG: %r = arith.addi %x, %c0 : i32
  return %r : i32
}

func.func @assertion(%x: i32) -> i32 {
  %c1000 = arith.constant 1000 : i32
  %small = arith.cmpi ult, %x, %c1000 : i32
  cf.assert %small, "too large"
  %r = arith.remui %x, %c1000 : i32
  return %r : i32
}
func.func @assertion.after(%x: i32) -> i32 {
  %c999 = arith.constant 999 : i32
  %c1000 = arith.constant 1000 : i32
  %small = arith.cmpi ule, %x, %c999 : i32
  // WRONG: %small = arith.cmpi ule, %x, %c1000 : i32
  cf.assert %small, "too large"
  return %x : i32
}

// The source divides only after its loop, but it always does.
func.func @early_division(%n: i32, %x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %x) -> (i32) : i32 {
    %t = arith.xori %s, %i : i32
    scf.yield %t : i32
  }
  %q = arith.divui %x, %y : i32
  %sum = arith.addi %r, %q : i32
  return %sum : i32
}
func.func @early_division.after(%n: i32, %x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %q = arith.divui %x, %y : i32
  // WRONG: %q = arith.divui %x, %y : i32 %more = arith.divui %y, %x : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %x) -> (i32) : i32 {
    %t = arith.xori %s, %i : i32
    scf.yield %t : i32
  }
  %sum = arith.addi %r, %q : i32
  return %sum : i32
}

// A loop that may not end can be dropped, and one that does end can be added.
func.func @termination(%x: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %two = arith.constant 2 : i8
  cf.br ^loop(%x : i8)
^loop(%a: i8):
  %done = arith.cmpi eq, %a, %zero : i8
  %b = arith.subi %a, %two : i8
  cf.cond_br %done, ^exit, ^loop(%b : i8)
^exit:
  return %a : i8
}
func.func @termination.after(%x: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  scf.for %i = %zero to %x step %one : i8 {
  // WRONG: scf.while : () -> () { %t = arith.constant true scf.condition(%t) } do {
    scf.yield
  }
  return %zero : i8
}

func.func @irreducible(%n: i32, %x: i32, %side: i1) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  cf.cond_br %side, ^left(%c0, %x : i32, i32), ^right(%c0, %x : i32, i32)
^left(%i: i32, %a: i32):
  %b = arith.muli %a, %c2 : i32
  cf.br ^right(%i, %b : i32, i32)
^right(%j: i32, %c: i32):
  %d = arith.xori %c, %j : i32
  %k = arith.addi %j, %c1 : i32
  %more = arith.cmpi slt, %k, %n : i32
  cf.cond_br %more, ^left(%k, %d : i32, i32), ^exit
^exit:
  return %d : i32
}
func.func @irreducible.after(%n: i32, %x: i32, %side: i1) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  cf.cond_br %side, ^left(%c0, %x : i32, i32), ^right(%c0, %x : i32, i32)
^left(%i: i32, %a: i32):
  %b = arith.addi %a, %a : i32
  cf.br ^right(%i, %b : i32, i32)
^right(%j: i32, %c: i32):
  %d = arith.xori %c, %j : i32
  %k = arith.addi %j, %c1 : i32
  %done = arith.cmpi sge, %k, %n : i32
  // WRONG: %done = arith.cmpi sgt, %k, %n : i32
  cf.cond_br %done, ^exit, ^left(%k, %d : i32, i32)
^exit:
  return %d : i32
}
