// RUN: %twins one-shot-bufferize

func.func @dim(%t: tensor<?x3x?xi8>, %d: index) -> index {
  %c0 = arith.constant 0 : index
  %r = tensor.dim %t, %d : tensor<?x3x?xi8>
  // WRONG: %r = tensor.dim %t, %c0 : tensor<?x3x?xi8>
  return %r : index
}

func.func @rank(%t: tensor<*xi8>) -> index {
  %r = tensor.rank %t : tensor<*xi8>
  // WRONG: %r = arith.constant 1 : index
  return %r : index
}

func.func @cast(%t: tensor<?x?xi8>) -> tensor<?x?xi8> {
  %u = tensor.cast %t : tensor<?x?xi8> to tensor<*xi8>
  %r = tensor.cast %u : tensor<*xi8> to tensor<?x?xi8>
  // WRONG: %s = tensor.cast %u : tensor<*xi8> to tensor<2x?xi8>
  // WRONG: %r = tensor.cast %s : tensor<2x?xi8> to tensor<?x?xi8>
  return %r : tensor<?x?xi8>
}

func.func @reshape(%t: tensor<?x2xi8>, %m: index, %n: index) -> tensor<?x?xi8> {
  %shape = tensor.from_elements %m, %n : tensor<2xindex>
  // WRONG: %shape = tensor.from_elements %n, %m : tensor<2xindex>
  %r = tensor.reshape %t(%shape) : (tensor<?x2xi8>, tensor<2xindex>) -> tensor<?x?xi8>
  return %r : tensor<?x?xi8>
}

func.func @expand_shape(%t: tensor<?x2xi8>, %m: index, %n: index) -> tensor<?x?x2xi8> {
  %r = tensor.expand_shape %t [[0, 1], [2]] output_shape [%m, %n, 2]
  // WRONG: %r = tensor.expand_shape %t [[0, 1], [2]] output_shape [%n, %m, 2]
    : tensor<?x2xi8> into tensor<?x?x2xi8>
  return %r : tensor<?x?x2xi8>
}

func.func @collapse_shape(%t: tensor<?x?x?xi8>) -> tensor<?x?xi8> {
  %r = tensor.collapse_shape %t [[0, 1], [2]] : tensor<?x?x?xi8> into tensor<?x?xi8>
  // WRONG: %r = tensor.collapse_shape %t [[0], [1, 2]] : tensor<?x?x?xi8> into tensor<?x?xi8>
  return %r : tensor<?x?xi8>
}

func.func @rank_zero(%a: tensor<1x1xi8>, %b: tensor<1x1xi8>) -> tensor<1xi8> {
  %s = tensor.collapse_shape %a [] : tensor<1x1xi8> into tensor<i8>
  // WRONG: %s = tensor.collapse_shape %b [] : tensor<1x1xi8> into tensor<i8>
  %r = tensor.expand_shape %s [] output_shape [1] : tensor<i8> into tensor<1xi8>
  return %r : tensor<1xi8>
}
