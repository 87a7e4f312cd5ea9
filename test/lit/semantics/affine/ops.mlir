// RUN: %twins lower-affine,affine-expand-index-ops,lower-affine

func.func @floordiv_and_mod(%x: i8) -> (index, index) {
  %i = arith.index_cast %x : i8 to index
  %r = affine.apply affine_map<(d) -> (d floordiv 3 + d mod 5)>(%i)
  %s = affine.apply affine_map<(d) -> (d ceildiv 4)>(%i)
  // WRONG: %s = affine.apply affine_map<(d) -> (d floordiv 4 + 1)>(%i)
  return %r, %s : index, index
}

func.func @min(%i: index, %j: index) -> index {
  %r = affine.min affine_map<(d)[s] -> (d, s, 7)>(%i)[%j]
  // WRONG: %r = affine.max affine_map<(d)[s] -> (d, s, 7)>(%i)[%j]
  return %r : index
}

func.func @triangle(%m: memref<6x6xi8>, %x: i8) -> i8 {
  %r = affine.for %i = 0 to 6 step 2 iter_args(%carried = %x) -> i8 {
    affine.for %j = max affine_map<(d) -> (1, d)>(%i) to min affine_map<(d) -> (5, d + 3)>(%i) {
    // WRONG: affine.for %j = affine_map<(d) -> (d)>(%i) to min affine_map<(d) -> (5, d + 3)>(%i) {
      affine.store %carried, %m[%i, 5 - %j] : memref<6x6xi8>
    }
    %next = affine.load %m[%i + 1, %i] : memref<6x6xi8>
    affine.yield %next : i8
  }
  return %r : i8
}

func.func @if(%i: index, %x: i8, %y: i8) -> i8 {
  %r = affine.if affine_set<(d) : (d >= 0, d mod 2 == 0)>(%i) -> i8 {
  // WRONG: %r = affine.if affine_set<(d) : (d >= 0, d mod 2 >= 0)>(%i) -> i8 {
    affine.yield %x : i8
  } else {
    affine.yield %y : i8
  }
  return %r : i8
}

func.func @parallel(%m: memref<3x4xi8>) -> i8 {
  %r = affine.parallel (%i, %j) = (0, 1) to (3, 4) step (1, 2) reduce ("addi") -> i8 {
  // WRONG: %r = affine.parallel (%i, %j) = (0, 1) to (3, 4) step (1, 2) reduce ("muli") -> i8 {
    %x = affine.load %m[%i, %j] : memref<3x4xi8>
    affine.yield %x : i8
  }
  return %r : i8
}

func.func @race(%m: memref<5xi8>) {
  affine.for %i = 0 to 4 {
  // WRONG: affine.parallel (%i) = (0) to (4) {
    %x = affine.load %m[%i + 1] : memref<5xi8>
    affine.store %x, %m[%i] : memref<5xi8>
  }
  return
}

func.func @linear_index(%x: i8) -> index {
  %i = arith.index_castui %x : i8 to index
  %digits:3 = affine.delinearize_index %i into (3, 5) : index, index, index
  %r = affine.linearize_index [%digits#2, %digits#1, %digits#0] by (3, 18) : index
  // WRONG: %r = affine.linearize_index [%digits#1, %digits#2, %digits#0] by (3, 18) : index
  return %r : index
}
