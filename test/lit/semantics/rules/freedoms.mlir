// What a target may do that the source did not seem to.
// RUN: python3 %S/verdicts.py %s %t

func.func @uninitialised() -> i8 {
  %m = memref.alloca() : memref<i8>
  %r = memref.load %m[] : memref<i8>
  return %r : i8
}
// AFTER tested
func.func @uninitialised() -> i8 {
  %r = arith.constant 9 : i8
  return %r : i8
}

// -----

func.func @nan_payload(%x: f32) -> i32 {
  %nan = arith.constant 0x7FC00001 : f32
  %sum = arith.addf %x, %nan : f32
  %r = arith.bitcast %sum : f32 to i32
  return %r : i32
}
// AFTER unknown not specified
func.func @nan_payload(%x: f32) -> i32 {
  %r = arith.constant 0xFFC00000 : i32
  return %r : i32
}

// -----

func.func @nsz(%x: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %r = arith.addf %x, %zero fastmath<nsz> : f32
  return %r : f32
}
// AFTER tested
func.func @nsz(%x: f32) -> f32 {
  return %x : f32
}

// -----

func.func @nsz_is_not_free_to_add(%x: f32, %y: f32) -> f32 {
  %r = arith.mulf %x, %y : f32
  return %r : f32
}
// AFTER miscompile result 0
func.func @nsz_is_not_free_to_add(%x: f32, %y: f32) -> f32 {
  %r = arith.mulf %x, %y fastmath<nsz> : f32
  return %r : f32
}

// -----

func.func @parallel_sum(%m: memref<3xf32>) -> f32 {
  %r = affine.parallel (%i) = (0) to (3) reduce ("addf") -> f32 {
    %x = affine.load %m[%i] : memref<3xf32>
    affine.yield %x : f32
  }
  return %r : f32
}
// AFTER tested
func.func @parallel_sum(%m: memref<3xf32>) -> f32 {
  %zero = arith.constant 0.0 : f32
  %r = affine.for %i = 0 to 3 iter_args(%sum = %zero) -> f32 {
    %x = affine.load %m[(%i + 1) mod 3] : memref<3xf32>
    %next = arith.addf %sum, %x : f32
    affine.yield %next : f32
  }
  return %r : f32
}

// -----

func.func @parallel_prints() {
  affine.parallel (%i) = (0) to (3) {
    vector.print %i : index
  }
  return
}
// AFTER unknown order of a parallel loop
func.func @parallel_prints() {
  affine.for %i = 0 to 3 {
    %j = affine.apply affine_map<(d) -> (2 - d)>(%i)
    vector.print %j : index
  }
  return
}

// -----

func.func @endless_source(%c: i1) {
  cf.br ^again
^again:
  cf.cond_br %c, ^again, ^done
^done:
  return
}
// AFTER tested
func.func @endless_source(%c: i1) {
  return
}

// -----

func.func @ends_on_few_inputs(%x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %stays = arith.cmpi sge, %x, %c0 : i32
  scf.while : () -> () {
    scf.condition(%stays)
  } do {
    scf.yield
  }
  return %x : i32
}
// AFTER miscompile result 0
func.func @ends_on_few_inputs(%x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  return %c0 : i32
}

// -----

func.func @slow_target() {
  return
}
// AFTER unknown step budget
func.func @slow_target() {
  affine.for %i = 0 to 1000000000000 {
  }
  return
}

// -----

func.func @never_defined(%x: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %r = arith.divui %x, %zero : i8
  return %r : i8
}
// AFTER vacuous division by zero
func.func @never_defined(%x: i8) -> i8 {
  return %x : i8
}
