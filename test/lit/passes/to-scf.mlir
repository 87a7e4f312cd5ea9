// RUN: lockstep-opt %s --convert-tf-control-flow-to-scf -o %t
// RUN: FileCheck %s < %t
// RUN: lockstep-opt %t --convert-tf-control-flow-to-scf | diff - %t

// The five lists of types all differ, and the condition's are carried.
// CHECK-LABEL: @casts
// CHECK: %[[IN:.*]] = "tf.Cast"(%arg0) {{.*}} (tensor<2x3xi32>) -> tensor<?x?xi32>
// CHECK: %[[LOOP:.*]] = scf.while (%[[A:.*]] = %[[IN]]) : (tensor<?x?xi32>) -> tensor<?x?xi32>
// CHECK:   scf.condition(%{{.*}}) {_test} %[[A]] :
// CHECK: ^bb0(%[[B:.*]]: tensor<?x?xi32>):
// CHECK:   %[[SEEN:.*]] = "tf.Cast"(%[[B]]) {{.*}} -> tensor<2x?xi32>
// CHECK:   %[[STEP:.*]] = "tf.Step"(%[[SEEN]])
// CHECK:   %[[NEXT:.*]] = "tf.Cast"(%[[STEP]]) {{.*}} -> tensor<?x?xi32>
// CHECK:   scf.yield {_next} %[[NEXT]]
// CHECK: } attributes {_note = "keep"}
// CHECK: "tf.Cast"(%[[LOOP]]) {{.*}} -> tensor<?x3xi32>
func.func @casts(%x: tensor<2x3xi32>, %p: tensor<i1>) -> tensor<?x3xi32> {
  %r = "tf.WhileRegion"(%x) ({
  ^bb0(%a: tensor<?x?xi32>):
    "tf.Yield"(%p, %a) {_test} : (tensor<i1>, tensor<?x?xi32>) -> ()
  }, {
  ^bb0(%b: tensor<2x?xi32>):
    %s = "tf.Step"(%b) : (tensor<2x?xi32>) -> tensor<*xi32>
    "tf.Yield"(%s) {_next} : (tensor<*xi32>) -> ()
  }) {is_stateless = true, parallel_iterations = 4, _note = "keep"}
    : (tensor<2x3xi32>) -> tensor<?x3xi32>
  return %r : tensor<?x3xi32>
}

// CHECK-LABEL: @nested
// CHECK-NEXT: "tf.Const"
// CHECK:      scf.if
// CHECK-NOT:    tf.Neg
// CHECK-NOT:    tf.Cast
// CHECK:        scf.if
// CHECK:      } {_note}
func.func @nested(%p: tensor<i1>, %x: tensor<i32>) -> tensor<i32> {
  %r = "tf.IfRegion"(%p) ({
    %dead = "tf.Neg"(%x) : (tensor<i32>) -> tensor<i32>
    %same = "tf.Cast"(%x) : (tensor<i32>) -> tensor<i32>
    %s = "tf.IfRegion"(%p) ({
      %k = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
      "tf.Yield"(%k) : (tensor<i32>) -> ()
    }, {
      "tf.Yield"(%same) : (tensor<i32>) -> ()
    }) {is_stateless = true} : (tensor<i1>) -> tensor<i32>
    "tf.Yield"(%s) : (tensor<i32>) -> ()
  }, {
    "tf.Yield"(%x) : (tensor<i32>) -> ()
  }) {is_stateless = true, _note} : (tensor<i1>) -> tensor<i32>
  return %r : tensor<i32>
}
