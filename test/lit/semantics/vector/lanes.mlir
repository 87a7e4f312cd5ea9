// RUN: %twins

func.func @broadcast(%a: i8, %b: i8) -> vector<1x2x2xi8> {
  %v = vector.from_elements %a, %b : vector<2x1xi8>
  %r = vector.broadcast %v : vector<2x1xi8> to vector<1x2x2xi8>
  // SAME: %r = vector.from_elements %a, %a, %b, %b : vector<1x2x2xi8>
  // WRONG: %r = vector.from_elements %a, %b, %a, %b : vector<1x2x2xi8>
  return %r : vector<1x2x2xi8>
}

func.func @step() -> vector<3xindex> {
  %r = vector.step : vector<3xindex>
  // SAME: %r = arith.constant dense<[0, 1, 2]> : vector<3xindex>
  // WRONG: %r = arith.constant dense<[1, 2, 3]> : vector<3xindex>
  return %r : vector<3xindex>
}

func.func @to_elements(%v: vector<2x3xi8>) -> i8 {
  %e:6 = vector.to_elements %v : vector<2x3xi8>
  %r = vector.extract %v[1, 0] : i8 from vector<2x3xi8>
  // SAME: %r = arith.ori %e#3, %e#3 : i8
  // WRONG: %r = arith.ori %e#1, %e#1 : i8
  return %r : i8
}

func.func @create_mask(%n: index) -> vector<2xi1> {
  %step = vector.step : vector<2xindex>
  %bound = vector.broadcast %n : index to vector<2xindex>
  %r = vector.create_mask %n : vector<2xi1>
  // SAME: %r = arith.cmpi slt, %step, %bound : vector<2xindex>
  // WRONG: %r = arith.cmpi ult, %step, %bound : vector<2xindex>
  return %r : vector<2xi1>
}

func.func @constant_mask() -> vector<2x2xi1> {
  %r = vector.constant_mask [2, 1] : vector<2x2xi1>
  // SAME: %r = arith.constant dense<[[true, false], [true, false]]> : vector<2x2xi1>
  // WRONG: %r = arith.constant dense<[[true, true], [false, false]]> : vector<2x2xi1>
  return %r : vector<2x2xi1>
}

// A position out of bounds gives poison, and is not undefined.
func.func @extract(%v: vector<2x2xi8>, %i: index) -> vector<2xi8> {
  %r = vector.extract %v[%i] : vector<2xi8> from vector<2x2xi8>
  // SAME: %a = vector.extract %v[%i, 0] : i8 from vector<2x2xi8>
  // SAME: %b = vector.extract %v[%i, 1] : i8 from vector<2x2xi8>
  // SAME: %r = vector.from_elements %a, %b : vector<2xi8>
  // WRONG: %r = vector.extract %v[-1] : vector<2xi8> from vector<2x2xi8>
  return %r : vector<2xi8>
}

func.func @insert(%a: i8, %b: i8, %v: vector<2x2xi8>, %i: index) -> vector<2x2xi8> {
  %row = vector.from_elements %a, %b : vector<2xi8>
  %r = vector.insert %row, %v[%i] : vector<2xi8> into vector<2x2xi8>
  // SAME: %s = vector.insert %a, %v[%i, 0] : i8 into vector<2x2xi8>
  // SAME: %r = vector.insert %b, %s[%i, 1] : i8 into vector<2x2xi8>
  // WRONG: %r = vector.insert %row, %v[1] : vector<2xi8> into vector<2x2xi8>
  return %r : vector<2x2xi8>
}

func.func @extract_strided_slice(%v: vector<4x2xi8>) -> vector<2x2xi8> {
  %r = vector.extract_strided_slice %v {offsets = [1], sizes = [2], strides = [1]} : vector<4x2xi8> to vector<2x2xi8>
  // SAME: %r = vector.shuffle %v, %v [1, 6] : vector<4x2xi8>, vector<4x2xi8>
  // WRONG: %r = vector.shuffle %v, %v [1, -1] : vector<4x2xi8>, vector<4x2xi8>
  return %r : vector<2x2xi8>
}

func.func @insert_strided_slice(%s: vector<2xi8>, %v: vector<2x3xi8>) -> vector<2x3xi8> {
  %flat = vector.shape_cast %v : vector<2x3xi8> to vector<6xi8>
  %r = vector.insert_strided_slice %s, %v {offsets = [1, 1], strides = [1]} : vector<2xi8> into vector<2x3xi8>
  // SAME: %t = vector.shuffle %flat, %s [0, 1, 2, 3, 6, 7] : vector<6xi8>, vector<2xi8>
  // SAME: %r = vector.shape_cast %t : vector<6xi8> to vector<2x3xi8>
  // WRONG: %r = vector.insert_strided_slice %s, %v {offsets = [1, 0], strides = [1]} : vector<2xi8> into vector<2x3xi8>
  return %r : vector<2x3xi8>
}

func.func @interleave(%a: vector<2xi8>, %b: vector<2xi8>) -> vector<4xi8> {
  %r = vector.interleave %a, %b : vector<2xi8> -> vector<4xi8>
  // SAME: %r = vector.shuffle %a, %b [0, 2, 1, 3] : vector<2xi8>, vector<2xi8>
  // WRONG: %r = vector.shuffle %a, %b [0, 1, 2, 3] : vector<2xi8>, vector<2xi8>
  return %r : vector<4xi8>
}

func.func @deinterleave(%v: vector<4xi8>) -> vector<2xi8> {
  %even, %r = vector.deinterleave %v : vector<4xi8> -> vector<2xi8>
  // SAME: %r = vector.shuffle %v, %v [1, 3] : vector<4xi8>, vector<4xi8>
  // WRONG: %r = vector.shuffle %v, %v [0, 2] : vector<4xi8>, vector<4xi8>
  return %r : vector<2xi8>
}

func.func @transpose(%v: vector<2x2x2xi8>) -> i8 {
  %t = vector.transpose %v, [1, 2, 0] : vector<2x2x2xi8> to vector<2x2x2xi8>
  %r = vector.extract %t[1, 0, 0] : i8 from vector<2x2x2xi8>
  // SAME: %r = vector.extract %v[0, 1, 0] : i8 from vector<2x2x2xi8>
  // WRONG: %r = vector.extract %v[0, 0, 1] : i8 from vector<2x2x2xi8>
  return %r : i8
}

func.func @bitcast(%x: i16) -> vector<2xi8> {
  %c8 = arith.constant 8 : i16
  %shifted = arith.shrui %x, %c8 : i16
  %low = arith.trunci %x : i16 to i8
  %high = arith.trunci %shifted : i16 to i8
  %v = vector.broadcast %x : i16 to vector<1xi16>
  %r = vector.bitcast %v : vector<1xi16> to vector<2xi8>
  // SAME: %r = vector.from_elements %low, %high : vector<2xi8>
  // WRONG: %r = vector.from_elements %high, %low : vector<2xi8>
  return %r : vector<2xi8>
}

func.func @bitcast_uneven(%v: vector<4xi24>) -> vector<3xi32> {
  %r = vector.bitcast %v : vector<4xi24> to vector<3xi32>
  // SAME: %wide = vector.bitcast %v : vector<4xi24> to vector<1xi96>
  // SAME: %r = vector.bitcast %wide : vector<1xi96> to vector<3xi32>
  // WRONG: %s = vector.shuffle %v, %v [0, 1, 2] : vector<4xi24>, vector<4xi24>
  // WRONG: %r = arith.extui %s : vector<3xi24> to vector<3xi32>
  return %r : vector<3xi32>
}

func.func @fma(%a: vector<4xf32>, %b: vector<4xf32>, %c: vector<4xf32>) -> vector<4xf32> {
  %r = vector.fma %a, %b, %c : vector<4xf32>
  // SAME: %r = math.fma %a, %b, %c : vector<4xf32>
  // WRONG: %r = math.fma %a, %c, %b : vector<4xf32>
  return %r : vector<4xf32>
}
