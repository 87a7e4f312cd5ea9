// Faults of MLIR's own passes: the pattern is named, here and in another program.

// RUN: lockstep reduce %s -p cse,arith-expand -o %t.mlir --json | FileCheck %s --check-prefix=JSON
// RUN: FileCheck %s < %t.mlir
// JSON: "kind":"miscompile"
// JSON-SAME: "pass":"arith-expand","pattern":"MaximumMinimumFOpConverter"
// JSON-SAME: "ops":1

// RUN: lockstep reduce %s -p arith-expand --opt mlir-opt -o %t.mlir | grep -- '--opt mlir-opt'
// RUN: FileCheck %s < %t.mlir

// CHECK:      func.func @f(%{{.*}}: f32, %{{.*}}: f32) -> f32 {
// CHECK-NEXT:   arith.maximumf
// CHECK-NEXT:   return

// The first chunk is right, so the second is the one to reduce.
func.func @right(%x: i32, %y: i32) -> i32 {
  %r = arith.ceildivui %x, %y : i32
  return %r : i32
}

// -----

func.func @wrong(%x: tensor<3xf64>, %y: tensor<3xf64>, %n: i32) -> (tensor<3xf64>, i32) {
  %max = arith.maximumf %x, %y : tensor<3xf64>
  %negated = arith.negf %max : tensor<3xf64>
  %square = arith.muli %n, %n : i32
  "other.effect"(%square) : (i32) -> ()
  return %negated, %square : tensor<3xf64>, i32
}
