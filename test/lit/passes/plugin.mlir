// DEFINE: %{plugin} = %{build}/lib/LockstepTensorFlowPlugin.so
// DEFINE: %{flags} = --load-dialect-plugin=%{plugin} --load-pass-plugin=%{plugin} \
// DEFINE:   --pass-pipeline='builtin.module(tfg-eliminate-passthrough-iter-args,convert-tf-control-flow-to-scf,func.func(tf-order-by-dialect,tf-jitrt-detensorize-linalg))'
// RUN: mlir-opt %{flags} %s | FileCheck %s
// A tool that has the dialects and passes already is not upset by it.
// RUN: lockstep-opt %{flags} %s | FileCheck %s

// CHECK-LABEL: tfg.func @graph
// CHECK: = ForRegion from
tfg.func @graph(%x: tensor<i32>) {
  %r, %t = ForRegion(%x) from %x to %x by %x {
  ^bb0(%i: tensor<i32>, %a: tensor<i32>, %it: !tf_type.control, %at: !tf_type.control):
    yield(%a) : tensor<i32>
  } : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> (tensor<i32>)
  return [%t]
}

// CHECK-LABEL: func.func @branch
// CHECK: scf.if
func.func @branch(%p: tensor<i1>) {
  "tf.IfRegion"(%p) ({
    "tf.Print"() : () -> ()
    "tf.Yield"() : () -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : (tensor<i1>) -> ()
  return
}
