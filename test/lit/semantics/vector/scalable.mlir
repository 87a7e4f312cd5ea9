// RUN: %twins
// Only one scale is tried, so nothing is proved.
// RUN: %exits 3 lockstep prove %s --after %t.same.mlir --entry constant_mask | FileCheck %s
// CHECK-NOT: proved
// CHECK: vscale

func.func @constant_mask() -> vector<2x[4]xi1> {
  %m = vector.constant_mask [1, 4] : vector<2x[4]xi1>
  // SAME: %c1 = arith.constant 1 : index
  // SAME: %c4 = arith.constant 4 : index
  // SAME: %scale = vector.vscale
  // SAME: %n = arith.muli %scale, %c4 : index
  // SAME: %m = vector.create_mask %c1, %n : vector<2x[4]xi1>
  // WRONG: %c1 = arith.constant 1 : index
  // WRONG: %c4 = arith.constant 4 : index
  // WRONG: %m = vector.create_mask %c1, %c4 : vector<2x[4]xi1>
  return %m : vector<2x[4]xi1>
}

func.func @fixed_part(%v: vector<[4]xi8>, %p: vector<2xi8>) -> i8 {
  %w = vector.scalable.insert %p, %v[2] : vector<2xi8> into vector<[4]xi8>
  %r = vector.extract %w[3] : i8 from vector<[4]xi8>
  // SAME: %r = vector.extract %p[1] : i8 from vector<2xi8>
  // WRONG: %r = vector.extract %v[3] : i8 from vector<[4]xi8>
  return %r : i8
}

func.func @scalable_part(%m: memref<?xi8>, %i: index) -> vector<[2]xi8> {
  %v = vector.load %m[%i] : memref<?xi8>, vector<[4]xi8>
  %scale = vector.vscale
  %j = affine.apply affine_map<()[i, s] -> (i + 2 * s)>()[%i, %scale]
  %k = affine.apply affine_map<()[i] -> (i + 2)>()[%i]
  %r = vector.scalable.extract %v[2] : vector<[2]xi8> from vector<[4]xi8>
  // SAME: %r = vector.load %m[%j] : memref<?xi8>, vector<[2]xi8>
  // WRONG: %r = vector.load %m[%k] : memref<?xi8>, vector<[2]xi8>
  return %r : vector<[2]xi8>
}
