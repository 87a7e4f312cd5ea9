// Crashes on a pad whose constant is defined in its body.
// RUN: mlir-opt %s --allow-unregistered-dialect --pass-pipeline='builtin.module(linalg-fold-unit-extent-dims)'
func.func @f(%t: tensor<1x2xi8>) -> tensor<1x3xi8> {
  %r = tensor.pad %t low[0, 0] high[0, 1] {
  ^bb0(%i: index, %j: index):
    %zero = arith.constant 0 : i8
    tensor.yield %zero : i8
  } : tensor<1x2xi8> to tensor<1x3xi8>
  return %r : tensor<1x3xi8>
}
