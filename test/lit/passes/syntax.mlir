// RUN: lockstep-opt %s --verify-roundtrip | lockstep-opt | FileCheck %s

!T = tensor<i32>
!C = !tf_type.control

// Whatever an argument is called, its token's name follows from it.
// CHECK-LABEL: tfg.func private @names(%x: tensor<i32> {tfg.name = "x"},
// CHECK-NEXT: %x_2: tensor<i32> {tfg.name = "x"},
// CHECK-NEXT: %x.ctl_4: tensor<i32> {tfg.name = "x.ctl"},
// CHECK-NEXT: %_1_a_b: tensor<i32> {tfg.name = "1/a b"},
// CHECK-NEXT: %arg8: tensor<i32>)
// CHECK: return [%x.ctl, %x_2.ctl {tfg.name = "t"}, %x.ctl_4.ctl, %_1_a_b.ctl, %arg8.ctl]
tfg.func private @names(%a: !T {tfg.name = "x"}, %b: !T {tfg.name = "x"},
    %c: !T {tfg.name = "x.ctl"}, %d: !T {tfg.name = "1/a b"}, %e: !T) {
  return [%a.ctl, %b.ctl {tfg.name = "t"}, %c.ctl, %d.ctl, %e.ctl]
}

// CHECK-LABEL: tfg.graph #tf_type.version<producer = 1, min_consumer = 2, bad_consumers = [3, 4]> attributes {a} {
tfg.graph #tf_type.version<producer = 1, min_consumer = 2, bad_consumers = [3, 4]> attributes {a} {
  // CHECK: %ctl = Sink(%Source#0, %Source#1) [%ctl_0] device("d") assigned_device("e") name("a\22b")
  // CHECK-SAME: {s = [#tf_type.shape<2x?>, #tf_type.shape<>, #tf_type.shape<*>]} : tensor<i32>, tensor<i1>
  %t = Sink(%x, %p) [%u] device("d") assigned_device("e") name("a\"b")
      {s = [#tf_type.shape<2x?>, #tf_type.shape<>, #tf_type.shape<*>]} : (!T, tensor<i1>) -> ()
  %x, %p, %u = tfg.Source : () -> (!T, tensor<i1>)
  // CHECK: = "tfg.not a word"() : () -> !tf_type.control
  %v = "tfg.not a word"() : () -> !C
  // CHECK: = Odd {_mlir_name = 1 : i64} : () -> (tensor<!tf_type.resource<tensor<2xf32>>>, !tf_type.variant)
  %w:2, %wt = Odd {_mlir_name = 1} : () -> (tensor<!tf_type.resource<tensor<2xf32>>>, !tf_type.variant)
  // CHECK: = StatelessWhileRegion {
  // CHECK-NEXT: condition %Source#1 : tensor<i1> [%ctl]
  // CHECK-NEXT: } do {
  // CHECK-NEXT: yield {note}
  // CHECK-NEXT: } {parallel_iterations = 1 : i64}{{$}}
  %loop = StatelessWhileRegion { condition %p : tensor<i1> [%t] } do { yield {note} } {parallel_iterations = 1}
  // CHECK: = StatefulIfRegion %Source#1 then {
  // CHECK: } {then_attrs = {a}} : (tensor<i1>) -> ()
  %if = StatefulIfRegion %p then { yield } else { yield } {then_attrs = {a}} : (tensor<i1>) -> ()
  // CHECK: = StatelessCaseRegion %Source#0 [%ctl] {
  // CHECK: } : (tensor<i32>) -> tensor<*xi32>
  %c, %ct = StatelessCaseRegion %x [%t] { yield(%x) : !T }, { yield(%x) : !T } : (!T) -> tensor<*xi32>
}
