// RUN: lockstep-opt %s --allow-unregistered-dialect --tf-order-by-dialect -o %t
// RUN: FileCheck %s < %t
// RUN: lockstep-opt %t --allow-unregistered-dialect --tf-order-by-dialect | diff - %t

// CHECK-LABEL: @effects
// CHECK-NEXT: memref.load
// CHECK-NEXT: arith.addi
// CHECK-NEXT: memref.store
// CHECK-NEXT: memref.load
func.func @effects(%m: memref<i32>, %x: i32) -> i32 {
  %a = memref.load %m[] : memref<i32>
  %s = arith.addi %a, %x : i32
  memref.store %s, %m[] : memref<i32>
  %b = memref.load %m[] : memref<i32>
  return %b : i32
}

// A pure region op moves up. One that captures, or holds a store, does not.
// CHECK-LABEL: @regions
// CHECK: {first}
// CHECK: {pure}
// CHECK-NEXT: toy.op
// CHECK: {captures}
// CHECK: {stores}
func.func @regions(%p: i1, %m: memref<i32>, %x: i32) {
  scf.if %p {} {first}
  %v = "toy.op"() : () -> i32
  scf.if %p { scf.if %p { %s = arith.addi %v, %v : i32 } } {captures}
  scf.if %p { scf.if %p { memref.store %x, %m[] : memref<i32> } } {stores}
  scf.if %p { %s = arith.addi %x, %x : i32 } {pure}
  return
}

// CHECK-LABEL: @later_block
// CHECK: ^bb1:
// CHECK-NEXT: arith.addi
// CHECK-NEXT: arith.muli
// CHECK-NEXT: math.absi
func.func @later_block(%x: i32) {
  %k = math.ctpop %x : i32
  cf.br ^next
^next:
  %a = arith.addi %k, %x : i32
  %b = math.absi %x : i32
  %c = arith.muli %k, %x : i32
  return
}

// CHECK-LABEL: @possible_terminator
// CHECK-NEXT: toy.enter
// CHECK-NEXT: arith.addi
// CHECK-NEXT: toy.leave
func.func @possible_terminator(%x: i32) {
  "toy.enter"() : () -> ()
  %a = arith.addi %x, %x : i32
  "toy.leave"() : () -> ()
}

// CHECK-LABEL: @use_before_definition
// CHECK: arith.addi
// CHECK-NEXT: math.absi
// CHECK-NEXT: arith.muli
// CHECK-NEXT: arith.subi
func.func @use_before_definition(%x: i32) {
  "toy.graph"() ({
    %a = arith.addi %x, %x : i32
    %b = math.absi %c : i32
    %c = arith.muli %x, %x : i32
    %d = arith.subi %x, %x : i32
  }) : () -> ()
  return
}

// A tf op may pass an event only if its types show that it cannot err.
// CHECK-LABEL: @speculation
// CHECK-NEXT: tf.Neg
// CHECK-NEXT: tf.AddV2
// CHECK-NEXT: tf.Less
// CHECK-NEXT: toy.event
// CHECK-NEXT: tf.Sub
// CHECK-NEXT: tf.Div
// CHECK-NEXT: tf.Identity
func.func @speculation(%s: tensor<i32>, %d: tensor<?xi32>, %r: tensor<2x1xi32>) {
  %0 = "tf.Neg"(%s) : (tensor<i32>) -> tensor<i32>
  "toy.event"() : () -> ()
  %1 = "tf.Sub"(%d, %d) : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  %2 = "tf.Div"(%s, %s) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %3 = "tf.Identity"(%d) : (tensor<?xi32>) -> tensor<2xi32>
  %4 = "tf.AddV2"(%d, %r) : (tensor<?xi32>, tensor<2x1xi32>) -> tensor<2x?xi32>
  %5 = "tf.Less"(%s, %d) : (tensor<i32>, tensor<?xi32>) -> tensor<*xi1>
  return
}

// MLIR calls all of these speculatable, but only the last cannot trap.
// CHECK-LABEL: @traps
// CHECK-NEXT: arith.constant
// CHECK-NEXT: arith.remsi %arg0, %c3
// CHECK-NEXT: toy.event
// CHECK-NEXT: arith.remsi %arg0, %arg0
// CHECK-NEXT: arith.remui
// CHECK-NEXT: arith.floordivsi
func.func @traps(%x: i32) {
  %c3 = arith.constant 3 : i32
  "toy.event"() : () -> ()
  %0 = arith.remsi %x, %x : i32
  %1 = arith.remui %x, %x : i32
  %2 = arith.floordivsi %x, %x : i32
  %3 = arith.remsi %x, %c3 : i32
  return
}
