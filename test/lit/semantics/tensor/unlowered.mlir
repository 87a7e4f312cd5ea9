// The ops that no upstream pass lowers.
// RUN: %twins

func.func @bitcast(%t: tensor<?xi32>) -> tensor<?xf32> {
  %r = tensor.bitcast %t : tensor<?xi32> to tensor<?xf32>
  // SAME: %r = arith.bitcast %t : tensor<?xi32> to tensor<?xf32>
  // WRONG: %r = arith.sitofp %t : tensor<?xi32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @gather(%t: tensor<3x4xi8>, %i: index) -> tensor<1x3xi8> {
  %at = tensor.from_elements %i : tensor<1x1xindex>
  %r = tensor.gather %t[%at] gather_dims([1]) : (tensor<3x4xi8>, tensor<1x1xindex>) -> tensor<1x3xi8>
  // SAME: %column = tensor.extract_slice %t[0, %i] [3, 1] [1, 1] : tensor<3x4xi8> to tensor<3xi8>
  // SAME: %r = tensor.expand_shape %column [[0, 1]] output_shape [1, 3] : tensor<3xi8> into tensor<1x3xi8>
  // WRONG: %r = tensor.extract_slice %t[%i, 0] [1, 3] [1, 1] : tensor<3x4xi8> to tensor<1x3xi8>
  return %r : tensor<1x3xi8>
}

func.func @gather_unique(%t: tensor<3xi8>, %at: tensor<2x1xindex>) -> tensor<2x1xi8> {
  %r = tensor.gather %t[%at] gather_dims([0]) : (tensor<3xi8>, tensor<2x1xindex>) -> tensor<2x1xi8>
  // SAME: %s = tensor.gather %t[%at] gather_dims([0]) : (tensor<3xi8>, tensor<2x1xindex>) -> tensor<2xi8>
  // SAME: %r = tensor.expand_shape %s [[0, 1]] output_shape [2, 1] : tensor<2xi8> into tensor<2x1xi8>
  // WRONG: %r = tensor.gather %t[%at] gather_dims([0]) unique : (tensor<3xi8>, tensor<2x1xindex>) -> tensor<2x1xi8>
  return %r : tensor<2x1xi8>
}

func.func @scatter(%s: tensor<1x1x3xi8>, %t: tensor<3x3xi8>, %i: index) -> tensor<3x3xi8> {
  %at = tensor.from_elements %i : tensor<1x1xindex>
  %row = tensor.collapse_shape %s [[0, 1, 2]] : tensor<1x1x3xi8> into tensor<3xi8>
  %r = tensor.scatter %s into %t[%at] scatter_dims([0]) unique : (tensor<1x1x3xi8>, tensor<3x3xi8>, tensor<1x1xindex>) -> tensor<3x3xi8>
  // SAME: %r = tensor.insert_slice %row into %t[%i, 0] [1, 3] [1, 1] : tensor<3xi8> into tensor<3x3xi8>
  // WRONG: %r = tensor.insert_slice %row into %t[0, %i] [3, 1] [1, 1] : tensor<3xi8> into tensor<3x3xi8>
  return %r : tensor<3x3xi8>
}

func.func @reshape_unranked(%t: tensor<2x3xi8>) -> tensor<*xi8> {
  %fixed = arith.constant dense<[3, 2]> : tensor<2xi32>
  %shape = tensor.cast %fixed : tensor<2xi32> to tensor<?xi32>
  %r = tensor.reshape %t(%shape) : (tensor<2x3xi8>, tensor<?xi32>) -> tensor<*xi8>
  // SAME: %s = tensor.reshape %t(%fixed) : (tensor<2x3xi8>, tensor<2xi32>) -> tensor<3x2xi8>
  // SAME: %r = tensor.cast %s : tensor<3x2xi8> to tensor<*xi8>
  // WRONG: %r = tensor.cast %t : tensor<2x3xi8> to tensor<*xi8>
  return %r : tensor<*xi8>
}
