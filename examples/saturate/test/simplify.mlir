// RUN: sat-opt %s --sat-simplify | FileCheck %s

// CHECK-LABEL: @subtract_zero
// CHECK-NOT: sat.sub
func.func @subtract_zero(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %same = sat.sub %x, %zero
  return %same : i32
}

// CHECK-LABEL: @undo_add
// CHECK-NOT: sat.sub
func.func @undo_add(%x: i32, %y: i32) -> i32 {
  %sum = sat.add %x, %y
  %back = sat.sub %sum, %y
  return %back : i32
}
