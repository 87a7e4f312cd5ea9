// RUN: %twins

func.func @pack(%t: tensor<5xi8>, %pad: i8, %out: tensor<3x2xi8>) -> tensor<3x2xi8> {
  %r = linalg.pack %t padding_value(%pad : i8) inner_dims_pos = [0] inner_tiles = [2] into %out : tensor<5xi8> -> tensor<3x2xi8>
  // SAME: %p = tensor.pad %t low[0] high[1] { ^bb0(%i: index): tensor.yield %pad : i8 } : tensor<5xi8> to tensor<6xi8>
  // SAME: %r = tensor.expand_shape %p [[0, 1]] output_shape [3, 2] : tensor<6xi8> into tensor<3x2xi8>
  // WRONG: %p = tensor.pad %t low[1] high[0] { ^bb0(%i: index): tensor.yield %pad : i8 } : tensor<5xi8> to tensor<6xi8>
  // WRONG: %r = tensor.expand_shape %p [[0, 1]] output_shape [3, 2] : tensor<6xi8> into tensor<3x2xi8>
  return %r : tensor<3x2xi8>
}

func.func @pack_permuted(%t: tensor<2x4x2xi8>, %out: tensor<2x2x2x2xi8>) -> tensor<2x2x2x2xi8> {
  %e = tensor.expand_shape %t [[0], [1, 2], [3]] output_shape [2, 2, 2, 2] : tensor<2x4x2xi8> into tensor<2x2x2x2xi8>
  %r = linalg.pack %t outer_dims_perm = [2, 0, 1] inner_dims_pos = [1] inner_tiles = [2] into %out : tensor<2x4x2xi8> -> tensor<2x2x2x2xi8>
  // SAME: %r = linalg.transpose ins(%e : tensor<2x2x2x2xi8>) outs(%out : tensor<2x2x2x2xi8>) permutation = [3, 0, 1, 2]
  // WRONG: %r = linalg.transpose ins(%e : tensor<2x2x2x2xi8>) outs(%out : tensor<2x2x2x2xi8>) permutation = [1, 3, 0, 2]
  return %r : tensor<2x2x2x2xi8>
}

func.func @unpack(%t: tensor<3x2xi8>, %out: tensor<5xi8>) -> tensor<5xi8> {
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<3x2xi8> into tensor<6xi8>
  %r = linalg.unpack %t inner_dims_pos = [0] inner_tiles = [2] into %out : tensor<3x2xi8> -> tensor<5xi8>
  // SAME: %r = tensor.extract_slice %flat[0] [5] [1] : tensor<6xi8> to tensor<5xi8>
  // WRONG: %r = tensor.extract_slice %flat[1] [5] [1] : tensor<6xi8> to tensor<5xi8>
  return %r : tensor<5xi8>
}

func.func @softmax(%t: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %r = linalg.softmax dimension(0) ins(%t : tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) -> tensor<2x2xf32>
  // SAME: %u = linalg.transpose ins(%t : tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) permutation = [1, 0]
  // SAME: %s = linalg.softmax dimension(1) ins(%u : tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) -> tensor<2x2xf32>
  // SAME: %r = linalg.transpose ins(%s : tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) permutation = [1, 0]
  // WRONG: %r = linalg.softmax dimension(1) ins(%t : tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
