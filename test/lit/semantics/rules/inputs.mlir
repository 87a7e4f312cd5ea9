// Each function is defined on so few inputs that chance would find none.
// RUN: %twins

func.func @constant_trips(%a: memref<?x?xi8>, %b: memref<?xi8>) {
  affine.for %i = 0 to 50 {
    affine.for %j = 0 to 3 {
      %x = affine.load %a[2 * %i + 1, %j + 60] : memref<?x?xi8>
      // SAME: %x = affine.load %a[2 * %i + 1, %j + 60] {note} : memref<?x?xi8>
      // WRONG: %x = affine.load %a[2 * %i, %j + 60] : memref<?x?xi8>
      affine.store %x, %b[3 * %i + %j] : memref<?xi8>
    }
  }
  return
}

func.func @product(%t: tensor<?xi8>, %m: index, %n: index) -> tensor<11x?x13xi8> {
  %e = tensor.expand_shape %t [[0, 1, 2]] output_shape [%m, %n, 13] : tensor<?xi8> into tensor<?x?x13xi8>
  %p = tensor.pad %e low[0, 1, 0] high[0, 0, 0] {
  // SAME: %p = tensor.pad %e nofold low[0, 1, 0] high[0, 0, 0] {
  // WRONG: %p = tensor.pad %e low[0, 0, 0] high[0, 1, 0] {
  ^bb0(%i: index, %j: index, %k: index):
    %v = arith.index_cast %j : index to i8
    tensor.yield %v : i8
  } : tensor<?x?x13xi8> to tensor<?x?x13xi8>
  %r = tensor.cast %p : tensor<?x?x13xi8> to tensor<11x?x13xi8>
  return %r : tensor<11x?x13xi8>
}

func.func @tiles(%t: tensor<?xi8>, %d: tensor<9x?xi8>, %tile: index) -> i8 {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %p = linalg.pack %t inner_dims_pos = [0] inner_tiles = [%tile] into %d : tensor<?xi8> -> tensor<9x?xi8>
  %r = tensor.extract %p[%c0, %c5] : tensor<9x?xi8>
  // SAME: %r = tensor.extract %p[%c0, %c5] {note} : tensor<9x?xi8>
  // WRONG: %r = tensor.extract %p[%c5, %c0] : tensor<9x?xi8>
  return %r : i8
}

func.func @unranked(%t: tensor<*xi8>, %i: index) -> i8 {
  %c1 = arith.constant 1 : index
  %u = tensor.cast %t : tensor<*xi8> to tensor<2x9x3x17xi8>
  %r = tensor.extract %u[%c1, %i, %c1, %i] : tensor<2x9x3x17xi8>
  // SAME: %r = tensor.extract %u[%c1, %i, %c1, %i] {note} : tensor<2x9x3x17xi8>
  // WRONG: %r = tensor.extract %u[%c1, %i, %c1, %c1] : tensor<2x9x3x17xi8>
  return %r : i8
}

func.func private @corner(%m: memref<?xi8>, %i: index) -> i8 {
  %s = memref.subview %m[%i] [70] [3] : memref<?xi8> to memref<70xi8, strided<[3], offset: ?>>
  %r = affine.load %s[0] : memref<70xi8, strided<[3], offset: ?>>
  // SAME: %r = affine.load %s[1 - 1] {note} : memref<70xi8, strided<[3], offset: ?>>
  // WRONG: %r = affine.load %s[1] : memref<70xi8, strided<[3], offset: ?>>
  return %r : i8
}

func.func @view_in_callee(%m: memref<?xi8>, %i: index) -> i8 {
  %r = call @corner(%m, %i) : (memref<?xi8>, index) -> i8
  return %r : i8
}
