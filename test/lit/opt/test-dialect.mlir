// REQUIRES: test-dialect
// RUN: %exits 2 lockstep check %s -p canonicalize 2>&1 | FileCheck %s --check-prefix=HINT
// HINT: name a program that knows it with --opt
// RUN: lockstep check %s -p canonicalize --opt mlir-opt | FileCheck %s
// CHECK: test-dialect.mlir:[[#@LINE+1]]:1: tested: @f after canonicalize
func.func @f(%x: i32) -> i32 {
  test.format_attr_op 10
  %r = arith.ori %x, %x : i32
  return %r : i32
}
