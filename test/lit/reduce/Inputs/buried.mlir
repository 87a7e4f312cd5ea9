// Only the subtraction matters to the pass `unruly`.
func.func private @scale(%x: i32, %by: i32) -> i32 {
  %r = arith.muli %x, %by : i32
  return %r : i32
}
func.func @other(%x: i32) -> i32 {
  return %x : i32
}
func.func @work(%a: i32, %b: i32, %m: memref<4xi32>) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %k = arith.constant 77 : i32
  %sum:2 = scf.for %i = %c0 to %c4 step %c1 iter_args(%s = %a, %t = %b) -> (i32, i32) {
    %v = memref.load %m[%i] : memref<4xi32>
    %less = arith.cmpi slt, %v, %k : i32
    %next = scf.if %less -> i32 {
      %d = arith.subi %s, %v : i32
      scf.yield %d : i32
    } else {
      %p = func.call @scale(%s, %k) : (i32, i32) -> i32
      scf.yield %p : i32
    }
    %x = arith.xori %t, %v : i32
    memref.store %x, %m[%i] : memref<4xi32>
    scf.yield %next, %x : i32, i32
  }
  %same = arith.cmpi eq, %a, %b : i32
  cf.cond_br %same, ^join(%k : i32), ^join(%sum#1 : i32)
^join(%j: i32):
  return %sum#0, %j : i32, i32
}
