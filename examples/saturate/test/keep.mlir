// RUN: sat-opt %s --sat-simplify | FileCheck %s

// CHECK-LABEL: @other_order
// CHECK: sat.sub
func.func @other_order(%x: i32, %y: i32) -> i32 {
  %sum = sat.add %x, %y
  %difference = sat.sub %y, %sum
  return %difference : i32
}
