// Invariants are printed in the programs' own names; the target's have a prime.
// RUN: lockstep prove %s --after %S/Inputs/reduced.mlir --timeout 300 | FileCheck %s
// CHECK: proved: @f: for all inputs and trip counts
// CHECK-NEXT: loop 1 (scf.for, line [[#]]) before, loop 1 (scf.for, line [[#]]) after:
// CHECK-DAG: %i == %k'
// CHECK-DAG: %hash == %h'
// CHECK-DAG: %offset' == %stride * %k'

// A precondition narrows the inputs, for proofs and for tests alike.
// RUN: %exits 1 lockstep prove %s --after %S/Inputs/guessed.mlir --timeout 300
// RUN: lockstep prove %s --after %S/Inputs/guessed.mlir --timeout 300 --where '%%n <= 1 || %%stride == 4'
// RUN: lockstep check %s --after %S/Inputs/guessed.mlir --where '%%stride == 4'
// RUN: %exits 3 lockstep prove %s --after %S/Inputs/guessed.mlir --timeout 300 --where '%%n > 0 && %%n < 0' \
// RUN:   | FileCheck %s --check-prefix=NEVER
// NEVER: vacuous: @f

func.func @f(%n: i32, %stride: i32, %seed: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c31 = arith.constant 31 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%hash = %seed) -> i32 : i32 {
    %offset = arith.muli %i, %stride : i32
    %scaled = arith.muli %hash, %c31 : i32
    %next = arith.xori %scaled, %offset : i32
    scf.yield %next : i32
  }
  return %r : i32
}
