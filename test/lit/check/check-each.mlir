// A fault stops the pipeline at the pass that has it.
// RUN: not lockstep-opt %s --check-each --load-pass-plugin %{build}/lib/Unruly.so \
// RUN:   --pass-pipeline='builtin.module(func.func(cse),unruly{does=miscompile},inline)' 2>&1 | FileCheck %s --check-prefix=FAULT
// FAULT:     check-each.mlir:[[#@LINE+18]]:1: error: miscompile: @f after unruly: result 0 differs
// FAULT-NOT: module

// Passes on functions and on the module are each checked, and the output is as ever.
// RUN: lockstep-opt %s --pass-pipeline='builtin.module(func.func(cse),sccp,inline)' -o %t
// RUN: lockstep-opt %s --pass-pipeline='builtin.module(func.func(cse),sccp,inline)' --check-each-remarks 2> %t.remarks | diff - %t
// RUN: grep remark: %t.remarks | FileCheck %s
// CHECK:      tested: @f after cse
// CHECK-NEXT: tested: @f after inline
// CHECK-NOT:  remark

// RUN: not lockstep-opt %s --check-each --verify-each=0 --load-pass-plugin %{build}/lib/Unruly.so \
// RUN:   --pass-pipeline='builtin.module(unruly{does=invalid})' 2>&1 | grep 'invalid-ir: after unruly'

func.func private @difference(%x: i32, %y: i32) -> i32 {
  %r = arith.subi %x, %y : i32
  return %r : i32
}
func.func @f(%x: i32, %y: i32) -> i32 {
  %a = arith.muli %x, %y : i32
  %b = arith.muli %x, %y : i32
  %c = arith.addi %a, %b : i32
  %r = call @difference(%c, %y) : (i32, i32) -> i32
  return %r : i32
}
