// Each assumption excuses one kind of difference, and no other.
// RUN: python3 %S/verdicts.py %s %t

func.func @forward(%a: memref<i8>, %b: memref<i8>, %x: i8, %y: i8) -> i8 {
  memref.store %x, %a[] : memref<i8>
  memref.store %y, %b[] : memref<i8>
  %r = memref.load %a[] : memref<i8>
  return %r : i8
}
// AFTER conditional under no-alias
func.func @forward(%a: memref<i8>, %b: memref<i8>, %x: i8, %y: i8) -> i8 {
  memref.store %x, %a[] : memref<i8>
  memref.store %y, %b[] : memref<i8>
  return %x : i8
}

// -----

func.func @alias_made_inside(%a: memref<i8>, %x: i8, %y: i8) -> i8 {
  %b = memref.cast %a : memref<i8> to memref<i8, strided<[], offset: ?>>
  memref.store %x, %a[] : memref<i8>
  memref.store %y, %b[] : memref<i8, strided<[], offset: ?>>
  %r = memref.load %a[] : memref<i8>
  return %r : i8
}
// AFTER miscompile result 0
func.func @alias_made_inside(%a: memref<i8>, %x: i8, %y: i8) -> i8 {
  memref.store %y, %a[] : memref<i8>
  return %x : i8
}

// -----

func.func @reordered(%x: f32, %y: f32, %z: f32) -> f32 {
  %s = arith.addf %x, %y : f32
  %r = arith.addf %s, %z : f32
  return %r : f32
}
// AFTER conditional under reassoc
func.func @reordered(%x: f32, %y: f32, %z: f32) -> f32 {
  %s = arith.addf %y, %z : f32
  %r = arith.addf %x, %s : f32
  return %r : f32
}

// -----

func.func @a_tiny_error_is_no_reordering(%x: f64) -> f64 {
  %k = arith.constant 3.0 : f64
  %r = arith.mulf %x, %k : f64
  return %r : f64
}
// AFTER miscompile result 0
func.func @a_tiny_error_is_no_reordering(%x: f64) -> f64 {
  %k = arith.constant 3.0000000000000004 : f64
  %r = arith.mulf %x, %k : f64
  return %r : f64
}

// -----

func.func @distributed(%i: index, %j: index) -> index {
  %r = affine.apply affine_map<(a, b) -> ((a - b) * 4)>(%i, %j)
  return %r : index
}
// AFTER conditional under no-index-overflow
func.func @distributed(%i: index, %j: index) -> index {
  %r = affine.apply affine_map<(a, b) -> (a * 4 - b * 4)>(%i, %j)
  return %r : index
}

// -----

func.func @lowered_product(%i: index) -> index {
  %r = affine.apply affine_map<(d) -> (d mod 4)>(%i)
  return %r : index
}
// AFTER conditional under no-index-overflow
func.func @lowered_product(%i: index) -> index {
  %c4 = arith.constant 4 : index
  %minus4 = arith.constant -4 : index
  %quotient = arith.floordivsi %i, %c4 : index
  %whole = arith.muli %quotient, %minus4 overflow<nsw> : index
  %r = arith.addi %i, %whole : index
  return %r : index
}

// -----

func.func @speculated(%x: i8, %y: i8) -> i8 {
  return %x : i8
}
// AFTER conditional under speculated-poison
func.func @speculated(%x: i8, %y: i8) -> i8 {
  %sum = arith.addi %x, %y overflow<nsw> : i8
  %c = arith.cmpi eq, %sum, %x : i8
  cf.cond_br %c, ^other, ^done
^other:
  cf.br ^done
^done:
  return %x : i8
}

// -----

func.func @observed(%x: i8) -> i1 {
  %r = arith.constant true
  return %r : i1
}
// AFTER miscompile branch on poison
func.func @observed(%x: i8) -> i1 {
  %c1 = arith.constant 1 : i8
  %true = arith.constant true
  %false = arith.constant false
  %sum = arith.addi %x, %c1 overflow<nsw> : i8
  %c = arith.cmpi sgt, %sum, %x : i8
  cf.cond_br %c, ^done(%true : i1), ^done(%false : i1)
^done(%r: i1):
  return %r : i1
}
