// A load through each view, beside the same load from what it views.
// RUN: %twins

func.func @subview(%m: memref<?x8xi8>, %row: index) -> i8 {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %view = memref.subview %m[%row, 1] [1, 2] [1, 3] : memref<?x8xi8> to memref<2xi8, strided<[3], offset: ?>>
  %r = memref.load %view[%c1] : memref<2xi8, strided<[3], offset: ?>>
  // SAME: %r = memref.load %m[%row, %c4] : memref<?x8xi8>
  // WRONG: %r = memref.load %m[%row, %c1] : memref<?x8xi8>
  return %r : i8
}

func.func @expand_shape(%m: memref<6xi8, strided<[?]>>) -> i8 {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %view = memref.expand_shape %m [[0, 1]] output_shape [2, 3] : memref<6xi8, strided<[?]>> into memref<2x3xi8, strided<[?, ?]>>
  %r = memref.load %view[%c1, %c1] : memref<2x3xi8, strided<[?, ?]>>
  // SAME: %r = memref.load %m[%c4] : memref<6xi8, strided<[?]>>
  // WRONG: %r = memref.load %m[%c3] : memref<6xi8, strided<[?]>>
  return %r : i8
}

func.func @collapse_shape(%m: memref<2x3xi8>) -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %view = memref.collapse_shape %m [[0, 1]] : memref<2x3xi8> into memref<6xi8>
  %r = memref.load %view[%c3] : memref<6xi8>
  // SAME: %r = memref.load %m[%c1, %c0] : memref<2x3xi8>
  // WRONG: %r = memref.load %m[%c1, %c1] : memref<2x3xi8>
  return %r : i8
}

func.func @transpose(%m: memref<3x3xi8>, %i: index, %j: index) -> i8 {
  %view = memref.transpose %m (a, b) -> (b, a) : memref<3x3xi8> to memref<3x3xi8, strided<[1, 3]>>
  %r = memref.load %view[%i, %j] : memref<3x3xi8, strided<[1, 3]>>
  // SAME: %r = memref.load %m[%j, %i] : memref<3x3xi8>
  // WRONG: %r = memref.load %m[%i, %j] : memref<3x3xi8>
  return %r : i8
}

func.func @metadata(%m: memref<2xi8, strided<[?], offset: ?>>) -> i8 {
  %c1 = arith.constant 1 : index
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<2xi8, strided<[?], offset: ?>> -> memref<i8>, index, index, index
  %view = memref.reinterpret_cast %base to offset: [%offset], sizes: [2], strides: [%stride] : memref<i8> to memref<2xi8, strided<[?], offset: ?>>
  // WRONG: %view = memref.reinterpret_cast %base to offset: [%offset], sizes: [2], strides: [%c1] : memref<i8> to memref<2xi8, strided<[?], offset: ?>>
  %r = memref.load %view[%c1] : memref<2xi8, strided<[?], offset: ?>>
  // SAME: %r = memref.load %m[%c1] : memref<2xi8, strided<[?], offset: ?>>
  return %r : i8
}

func.func @bytes_are_little_endian(%m: memref<8xi8>) -> i8 {
  %c4 = arith.constant 4 : index
  %c7 = arith.constant 7 : index
  %view = memref.view %m[%c4][] : memref<8xi8> to memref<i32>
  %word = memref.load %view[] : memref<i32>
  %r = arith.trunci %word : i32 to i8
  // SAME: %r = memref.load %m[%c4] : memref<8xi8>
  // WRONG: %r = memref.load %m[%c7] : memref<8xi8>
  return %r : i8
}
