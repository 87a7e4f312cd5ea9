// What mlir-opt writes when a pipeline fails names that pipeline.

// RUN: not mlir-opt %s --pass-pipeline='builtin.module(canonicalize,flatten-memref)' --mlir-pass-pipeline-crash-reproducer=%t.mlir
// RUN: %exits 1 lockstep repro %t.mlir | FileCheck %s
// CHECK: invalid-ir: @f after canonicalize,flatten-memref: 'memref.alloc' op

// RUN: lockstep reduce %t.mlir -o %t.small.mlir | FileCheck %s --check-prefix=SMALL
// SMALL: invalid-ir in flatten-memref (MemRefRewritePattern)
// SMALL: 1 of 3 ops left

// RUN: %exits 2 lockstep repro %s 2>&1 | grep 'names no pipeline'

func.func @f(%n: index, %x: i32) -> (memref<?x2xi32>, i32) {
  %m = memref.alloc(%n) : memref<?x2xi32>
  %y = arith.muli %x, %x : i32
  %z = arith.xori %y, %x : i32
  return %m, %z : memref<?x2xi32>, i32
}
