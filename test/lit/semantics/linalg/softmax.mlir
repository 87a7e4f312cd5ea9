// RUN: lockstep run %s --entry main | FileCheck %s

// Without the subtraction of the greatest element, exp would overflow.
// CHECK: ( 0.0900306, 0.244728, 0.665241 )
func.func @main() {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %t = arith.constant dense<[1001.0, 1002.0, 1003.0]> : tensor<3xf32>
  %r = linalg.softmax dimension(0) ins(%t : tensor<3xf32>) outs(%t : tensor<3xf32>) -> tensor<3xf32>
  %v = vector.transfer_read %r[%c0], %zero : tensor<3xf32>, vector<3xf32>
  vector.print %v : vector<3xf32>
  return
}
