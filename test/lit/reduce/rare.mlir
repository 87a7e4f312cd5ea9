// `check` must still find the fault unaided, so a constant that guesses lean on
// does not become an argument.

// RUN: lockstep reduce %s %unruly -p 'unruly{does=miscompile}' -o %t.mlir
// RUN: %exits 1 lockstep check %t.mlir %unruly -p 'unruly{does=miscompile}'

// A fault that no guess finds needs its input.
// RUN: sed 's/cmpi eq, %%key, %%magic/cmpi eq, %%mixed, %%magic/' %s > %t.hidden.mlir
// RUN: %exits 2 lockstep reduce %t.hidden.mlir %unruly -p 'unruly{does=miscompile}' -o %t.mlir 2>&1 | FileCheck %s
// CHECK: does not fail, so there is nothing to keep: tested{{.*}}--args
// RUN: lockstep reduce %t.hidden.mlir %unruly -p 'unruly{does=miscompile}' --args '[1, 2, 1234567]' -o %t.mlir | grep ' 1 of 6 ops left'

func.func @f(%a: i64, %b: i64, %key: i64) -> i64 {
  %magic = arith.constant 1524155677489 : i64
  %mixed = arith.muli %key, %key : i64
  %hit = arith.cmpi eq, %key, %magic : i64
  %d = arith.subi %a, %b : i64
  %e = arith.addi %a, %b : i64
  %r = arith.select %hit, %d, %e : i64
  return %r : i64
}
