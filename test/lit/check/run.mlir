// RUN: lockstep run %s --args '[7, -2]' | FileCheck %s --match-full-lines
// CHECK:      -3
// CHECK-NEXT: 1
// RUN: lockstep run %s --args '[7, -2]' --json | tr -d ' ' | grep -Fx '{"status":"ok","results":[-3,1]}'

// RUN: %exits 3 lockstep run %s --args '[7, 0]' --json | grep '^{"status":"undefined","results":\[\]'
// RUN: %exits 3 lockstep run %s --args '[7, 0]' 2>&1 | FileCheck %s --check-prefix=UNDEFINED
// UNDEFINED: run.mlir:[[#@LINE+2]]:8: undefined: division by zero
func.func @f(%x: i32, %y: i32) -> (i32, i1) {
  %q = arith.divsi %x, %y : i32
  %negative = arith.cmpi slt, %y, %x : i32
  return %q, %negative : i32, i1
}

// RUN: %exits 2 lockstep run %s --args '[7]' 2>&1 | grep -e '--args for @f'
// RUN: %exits 2 lockstep run %s --entry spinn 2>&1 | grep "did you mean 'spin'"

// -----

// RUN: %exits 3 lockstep run %s --entry @spin --steps 1000 --json | grep '"status":"timeout"'
func.func @spin() {
  cf.br ^loop
^loop:
  cf.br ^loop
}

// RUN: lockstep run %s --entry values --args '[["nan", "-0.0", "-inf"]]' --json | tr -d ' ' \
// RUN:   | grep -F '"results":[["nan","-0.0","-inf"],"poison",4294967296]'
// RUN: lockstep run %s --entry values --args '[[1.5]]' --index-width 32 --json | tr -d ' ' | grep -F '[[1.5],"poison",0]'
func.func @values(%t: tensor<?xf32>) -> (tensor<?xf32>, i8, index) {
  %poison = ub.poison : i8
  %half = arith.constant 65536 : index
  %square = arith.muli %half, %half : index
  return %t, %poison, %square : tensor<?xf32>, i8, index
}

// RUN: lockstep run %s --entry unknown 2>&1 | grep 'warning: foo.bar has no semantics'
func.func @unknown() -> i32 {
  %r = "foo.bar"() : () -> i32
  return %r : i32
}
