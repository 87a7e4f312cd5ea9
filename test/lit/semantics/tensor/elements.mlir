// RUN: %twins 'one-shot-bufferize,convert-linalg-to-loops'

func.func @empty(%n: index, %x: i32) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %e = tensor.empty(%n) : tensor<?xi32>
  %r = tensor.insert %x into %e[%c0] : tensor<?xi32>
  // WRONG: %r = tensor.empty(%n) : tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @extract(%t: tensor<?x3xi32>, %i: index, %j: index) -> i32 {
  %r = tensor.extract %t[%i, %j] : tensor<?x3xi32>
  // WRONG: %r = tensor.extract %t[%j, %i] : tensor<?x3xi32>
  return %r : i32
}

func.func @extract_checks_bounds(%t: tensor<4xi32>, %i: index) -> i32 {
  %c0 = arith.constant 0 : index
  %r = tensor.extract %t[%c0] : tensor<4xi32>
  // WRONG: %r = tensor.extract %t[%c0] : tensor<4xi32>
  // WRONG: %unused = tensor.extract %t[%i] : tensor<4xi32>
  return %r : i32
}

func.func @insert(%t: tensor<3x3xf32>, %x: f32, %i: index, %j: index) -> tensor<3x3xf32> {
  %r = tensor.insert %x into %t[%i, %j] : tensor<3x3xf32>
  // WRONG: %r = tensor.insert %x into %t[%j, %i] : tensor<3x3xf32>
  return %r : tensor<3x3xf32>
}

func.func @vector_elements(%t: tensor<3xvector<2xi8>>, %i: index, %j: index) -> tensor<3xvector<2xi8>> {
  %v = tensor.extract %t[%i] : tensor<3xvector<2xi8>>
  %r = tensor.insert %v into %t[%j] : tensor<3xvector<2xi8>>
  // WRONG: %r = tensor.insert %v into %t[%i] : tensor<3xvector<2xi8>>
  return %r : tensor<3xvector<2xi8>>
}

func.func @from_elements(%a: i8, %b: i8) -> tensor<2x3xi8> {
  %r = tensor.from_elements %a, %a, %b, %b, %a, %b : tensor<2x3xi8>
  // WRONG: %r = tensor.from_elements %a, %b, %a, %a, %b, %b : tensor<2x3xi8>
  return %r : tensor<2x3xi8>
}

func.func @splat(%x: f32, %m: index, %n: index) -> tensor<?x2x?xf32> {
  %r = tensor.splat %x[%m, %n] : tensor<?x2x?xf32>
  // WRONG: %r = tensor.splat %x[%n, %m] : tensor<?x2x?xf32>
  return %r : tensor<?x2x?xf32>
}

func.func @generate(%n: index) -> tensor<?x3xindex> {
  %r = tensor.generate %n {
  ^bb0(%i: index, %j: index):
    %d = arith.subi %i, %j : index
    // WRONG: %d = arith.subi %j, %i : index
    tensor.yield %d : index
  } : tensor<?x3xindex>
  return %r : tensor<?x3xindex>
}

func.func @pad(%t: tensor<?x2xindex>, %low: index, %high: index) -> tensor<?x5xindex> {
  %r = tensor.pad %t low[%low, 1] high[%high, 2] {
  // WRONG: %r = tensor.pad %t low[%high, 1] high[%low, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %j : index
  } : tensor<?x2xindex> to tensor<?x5xindex>
  return %r : tensor<?x5xindex>
}

func.func @concat(%a: tensor<2x?xi32>, %b: tensor<2x3xi32>) -> tensor<2x?xi32> {
  %r = tensor.concat dim(1) %a, %b : (tensor<2x?xi32>, tensor<2x3xi32>) -> tensor<2x?xi32>
  // WRONG: %r = tensor.concat dim(1) %b, %a : (tensor<2x3xi32>, tensor<2x?xi32>) -> tensor<2x?xi32>
  return %r : tensor<2x?xi32>
}
