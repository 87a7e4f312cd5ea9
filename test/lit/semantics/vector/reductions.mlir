// RUN: %twins

#matvec = {
  indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
  iterator_types = ["parallel", "reduction"]
}

func.func @reduction(%a: f32, %b: f32, %acc: f32) -> f32 {
  %v = vector.from_elements %a, %b : vector<2xf32>
  %r = vector.reduction <add>, %v, %acc : vector<2xf32> into f32
  // SAME: %s = arith.addf %acc, %a : f32
  // SAME: %r = arith.addf %s, %b : f32
  // WRONG: %r = vector.reduction <add>, %v : vector<2xf32> into f32
  return %r : f32
}

func.func @masked_reduction(%v: vector<3xi8>) -> i8 {
  %mask = arith.constant dense<[false, true, true]> : vector<3xi1>
  %tail = vector.shuffle %v, %v [1, 2] : vector<3xi8>, vector<3xi8>
  %r = vector.mask %mask { vector.reduction <minui>, %v : vector<3xi8> into i8 } : vector<3xi1> -> i8
  // SAME: %r = vector.reduction <minui>, %tail : vector<2xi8> into i8
  // WRONG: %r = vector.reduction <minsi>, %tail : vector<2xi8> into i8
  return %r : i8
}

func.func @multi_reduction(%v: vector<2x2xi8>, %acc: vector<2xi8>) -> vector<2xi8> {
  %a = vector.extract %v[0] : vector<2xi8> from vector<2x2xi8>
  %b = vector.extract %v[1] : vector<2xi8> from vector<2x2xi8>
  %r = vector.multi_reduction <xor>, %v, %acc [0] : vector<2x2xi8> to vector<2xi8>
  // SAME: %s = arith.xori %a, %b : vector<2xi8>
  // SAME: %r = arith.xori %s, %acc : vector<2xi8>
  // WRONG: %r = vector.multi_reduction <xor>, %v, %acc [1] : vector<2x2xi8> to vector<2xi8>
  return %r : vector<2xi8>
}

func.func @any_order(%v: vector<3x3xf32>, %acc: f32) -> f32 {
  %t = vector.transpose %v, [1, 0] : vector<3x3xf32> to vector<3x3xf32>
  %r = vector.multi_reduction <add>, %v, %acc [0, 1] : vector<3x3xf32> to f32
  // SAME: %r = vector.multi_reduction <add>, %t, %acc [0, 1] : vector<3x3xf32> to f32
  // WRONG: %r = vector.multi_reduction <mul>, %t, %acc [0, 1] : vector<3x3xf32> to f32
  return %r : f32
}

func.func @masked_contract(%m: vector<2x3xi8>, %v: vector<3xi8>, %acc: vector<2xi32>, %mask: vector<2x3xi1>) -> vector<2xi32> {
  %rows = vector.broadcast %v : vector<3xi8> to vector<2x3xi8>
  %lhs = arith.extsi %m : vector<2x3xi8> to vector<2x3xi32>
  %rhs = arith.extsi %rows : vector<2x3xi8> to vector<2x3xi32>
  %terms = arith.muli %lhs, %rhs : vector<2x3xi32>
  %r = vector.mask %mask { vector.contract #matvec %m, %v, %acc : vector<2x3xi8>, vector<3xi8> into vector<2xi32> } : vector<2x3xi1> -> vector<2xi32>
  // SAME: %r = vector.mask %mask { vector.multi_reduction <add>, %terms, %acc [1] : vector<2x3xi32> to vector<2xi32> } : vector<2x3xi1> -> vector<2xi32>
  // WRONG: %r = vector.multi_reduction <add>, %terms, %acc [1] : vector<2x3xi32> to vector<2xi32>
  return %r : vector<2xi32>
}

func.func @outerproduct(%a: vector<2xf32>, %b: vector<2xf32>, %acc: vector<2x2xf32>) -> vector<2x2xf32> {
  %as = vector.broadcast %a : vector<2xf32> to vector<2x2xf32>
  %bs = vector.broadcast %b : vector<2xf32> to vector<2x2xf32>
  %columns = vector.transpose %as, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  %r = vector.outerproduct %a, %b, %acc : vector<2xf32>, vector<2xf32>
  // SAME: %r = vector.fma %columns, %bs, %acc : vector<2x2xf32>
  // WRONG: %r = vector.outerproduct %b, %a, %acc : vector<2xf32>, vector<2xf32>
  return %r : vector<2x2xf32>
}

func.func @scan(%v: vector<3xi8>, %x: i8) -> (vector<3xi8>, vector<i8>) {
  %first = vector.broadcast %x : i8 to vector<i8>
  %r:2 = vector.scan <add>, %v, %first {inclusive = false, reduction_dim = 0} : vector<3xi8>, vector<i8>
  // SAME: %e:3 = vector.to_elements %v : vector<3xi8>
  // SAME: %s = vector.from_elements %x, %e#0, %e#1 : vector<3xi8>
  // SAME: %r:2 = vector.scan <add>, %s, %first {inclusive = true, reduction_dim = 0} : vector<3xi8>, vector<i8>
  // WRONG: %r:2 = vector.scan <add>, %v, %first {inclusive = true, reduction_dim = 0} : vector<3xi8>, vector<i8>
  return %r#0, %r#1 : vector<3xi8>, vector<i8>
}

func.func @empty_mask(%mask: vector<2xi1>, %a: vector<2xi8>, %b: vector<2xi8>) -> vector<2xi8> {
  %r = vector.mask %mask, %b { vector.yield %a : vector<2xi8> } : vector<2xi1> -> vector<2xi8>
  // SAME: %r = arith.select %mask, %a, %b : vector<2xi1>, vector<2xi8>
  // WRONG: %r = arith.select %mask, %b, %a : vector<2xi1>, vector<2xi8>
  return %r : vector<2xi8>
}
