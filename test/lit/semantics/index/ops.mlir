// RUN: %twins

func.func @divisions(%x: index, %y: index) -> (index, index, index) {
  %r = index.floordivs %x, %y
  // SAME: %r = arith.floordivsi %x, %y : index
  // WRONG: %r = index.divs %x, %y
  %s = index.ceildivu %x, %y
  // SAME: %s = arith.ceildivui %x, %y : index
  %t = index.rems %x, %y
  // SAME: %t = arith.remsi %x, %y : index
  return %r, %s, %t : index, index, index
}

func.func @shifts(%x: index, %y: index) -> index {
  %r = index.shrs %x, %y
  // SAME: %r = arith.shrsi %x, %y : index
  // WRONG: %r = index.shru %x, %y
  return %r : index
}

func.func @cmp(%x: index, %y: index) -> i1 {
  %r = index.cmp ule(%x, %y)
  // SAME: %r = arith.cmpi uge, %y, %x : index
  // WRONG: %r = index.cmp sle(%x, %y)
  return %r : i1
}

func.func @casts(%x: i8) -> index {
  %r = index.castu %x : i8 to index
  // SAME: %r = arith.index_castui %x : i8 to index
  // WRONG: %r = index.casts %x : i8 to index
  return %r : index
}

func.func @sizeof() -> index {
  %r = index.sizeof
  // SAME: %r = index.constant 64
  // WRONG: %r = index.constant 32
  return %r : index
}
