// RUN: %twins

func.func @switch(%x: i32, %y: i32) -> i32 {
  %c9 = arith.constant 9 : i32
  %is9 = arith.cmpi eq, %x, %c9 : i32
  cf.switch %x : i32, [default: ^done(%x : i32), 9: ^done(%y : i32)]
  // SAME: cf.cond_br %is9, ^done(%y : i32), ^done(%x : i32)
  // WRONG: cf.switch %x : i32, [default: ^done(%x : i32), -9: ^done(%y : i32)]
^done(%r: i32):
  return %r : i32
}

func.func @irreducible(%c: i1, %x: i8) -> i8 {
  %c3 = arith.constant 3 : i8
  cf.cond_br %c, ^odd(%x : i8), ^even(%x : i8)
  // WRONG: cf.br ^odd(%x : i8)
^odd(%a: i8):
  %half = arith.shrui %a, %c3 : i8
  cf.br ^even(%half : i8)
^even(%b: i8):
  %small = arith.cmpi ule, %b, %c3 : i8
  // SAME: %small = arith.cmpi uge, %c3, %b : i8
  cf.cond_br %small, ^done, ^odd(%b : i8)
^done:
  return %b : i8
}

func.func @assert(%x: i8, %y: i8) {
  %holds = arith.cmpi slt, %x, %y : i8
  // SAME: %holds = arith.cmpi sgt, %y, %x : i8
  // WRONG: %holds = arith.cmpi sle, %x, %y : i8
  cf.assert %holds, "in order"
  return
}

func.func @unreachable(%c: i1) {
  %true = arith.constant true
  cf.cond_br %true, ^done, ^never
  // SAME: cf.br ^done
  // WRONG: cf.cond_br %c, ^done, ^never
^never:
  ub.unreachable
^done:
  return
}

func.func @termination(%c: i1) {
  %false = arith.constant false
  cf.br ^again
^again:
  cf.cond_br %false, ^again, ^done
  // SAME: cf.br ^done
  // WRONG: cf.cond_br %c, ^again, ^done
^done:
  return
}
