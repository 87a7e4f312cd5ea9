// RUN: %twins one-shot-bufferize

func.func @extract_slice(%t: tensor<9xi32>, %offset: index, %size: index, %stride: index) -> tensor<?xi32> {
  %r = tensor.extract_slice %t[%offset] [%size] [%stride] : tensor<9xi32> to tensor<?xi32>
  // WRONG: %r = tensor.extract_slice %t[%offset] [%size] [1] : tensor<9xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @rank_reducing(%t: tensor<4x4x4xi32>, %i: index) -> tensor<2xi32> {
  %r = tensor.extract_slice %t[%i, 1, 2] [1, 2, 1] [1, 2, 1] : tensor<4x4x4xi32> to tensor<2xi32>
  // WRONG: %r = tensor.extract_slice %t[%i, 1, 2] [1, 1, 2] [1, 2, 1] : tensor<4x4x4xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}

func.func @insert_slice(%s: tensor<?xi32>, %t: tensor<2x9xi32>, %offset: index, %stride: index) -> tensor<2x9xi32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %s, %c0 : tensor<?xi32>
  %r = tensor.insert_slice %s into %t[1, %offset] [1, %n] [1, %stride] : tensor<?xi32> into tensor<2x9xi32>
  // WRONG: %r = tensor.insert_slice %s into %t[1, %offset] [1, %n] [1, 1] : tensor<?xi32> into tensor<2x9xi32>
  return %r : tensor<2x9xi32>
}

func.func @slice_checks_bounds(%t: tensor<?xi32>) -> tensor<2xi32> {
  %r = tensor.extract_slice %t[0] [2] [1] : tensor<?xi32> to tensor<2xi32>
  // WRONG: %s = tensor.extract_slice %t[0] [3] [1] : tensor<?xi32> to tensor<3xi32>
  // WRONG: %r = tensor.extract_slice %s[0] [2] [1] : tensor<3xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}
