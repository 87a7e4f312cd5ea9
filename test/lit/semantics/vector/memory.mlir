// RUN: %twins

func.func @load(%m: memref<?x4xi8>, %i: index, %j: index, %pad: i8) -> vector<2x2xi8> {
  %r = vector.load %m[%i, %j] : memref<?x4xi8>, vector<2x2xi8>
  // SAME: %r = vector.transfer_read %m[%i, %j], %pad {in_bounds = [true, true]} : memref<?x4xi8>, vector<2x2xi8>
  // WRONG: %r = vector.load %m[%j, %i] : memref<?x4xi8>, vector<2x2xi8>
  return %r : vector<2x2xi8>
}

func.func @store(%m: memref<4xi8>, %i: index, %v: vector<2xi8>) {
  vector.store %v, %m[%i] : memref<4xi8>, vector<2xi8>
  // SAME: affine.vector_store %v, %m[%i] : memref<4xi8>, vector<2xi8>
  // WRONG: affine.vector_store %v, %m[2 - %i] : memref<4xi8>, vector<2xi8>
  return
}

func.func @vector_elements(%m: memref<3xvector<2xi8>>, %i: index, %pad: vector<2xi8>) -> vector<2xi8> {
  %r = vector.load %m[%i] : memref<3xvector<2xi8>>, vector<2xi8>
  // SAME: %v = vector.transfer_read %m[%i], %pad {in_bounds = [true]} : memref<3xvector<2xi8>>, vector<1x2xi8>
  // SAME: %r = vector.shape_cast %v : vector<1x2xi8> to vector<2xi8>
  // WRONG: %r = affine.load %m[0] : memref<3xvector<2xi8>>
  return %r : vector<2xi8>
}

// The mask of a transfer is laid out as the base is.
func.func @permuted_mask(%m: memref<2x2xi8>, %mask: vector<2x2xi1>, %pad: i8) -> vector<2x2xi8> {
  %c0 = arith.constant 0 : index
  %plain = vector.transfer_read %m[%c0, %c0], %pad, %mask : memref<2x2xi8>, vector<2x2xi8>
  %r = vector.transfer_read %m[%c0, %c0], %pad, %mask {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<2x2xi8>, vector<2x2xi8>
  // SAME: %r = vector.transpose %plain, [1, 0] : vector<2x2xi8> to vector<2x2xi8>
  // WRONG: %turned = vector.transpose %mask, [1, 0] : vector<2x2xi1> to vector<2x2xi1>
  // WRONG: %r = vector.transfer_read %m[%c0, %c0], %pad, %turned {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<2x2xi8>, vector<2x2xi8>
  return %r : vector<2x2xi8>
}

func.func @maskedload(%m: memref<?xi8>, %i: index, %mask: vector<2xi1>, %other: vector<2xi8>) -> vector<2xi8> {
  %step = vector.step : vector<2xindex>
  %r = vector.maskedload %m[%i], %mask, %other : memref<?xi8>, vector<2xi1>, vector<2xi8> into vector<2xi8>
  // SAME: %r = vector.gather %m[%i][%step], %mask, %other : memref<?xi8>, vector<2xindex>, vector<2xi1>, vector<2xi8> into vector<2xi8>
  // WRONG: %all = vector.load %m[%i] : memref<?xi8>, vector<2xi8>
  // WRONG: %r = arith.select %mask, %all, %other : vector<2xi1>, vector<2xi8>
  return %r : vector<2xi8>
}

func.func @maskedstore(%m: memref<?xi8>, %i: index, %mask: vector<2xi1>, %v: vector<2xi8>) {
  %step = vector.step : vector<2xindex>
  vector.maskedstore %m[%i], %mask, %v : memref<?xi8>, vector<2xi1>, vector<2xi8>
  // SAME: vector.scatter %m[%i][%step], %mask, %v : memref<?xi8>, vector<2xindex>, vector<2xi1>, vector<2xi8>
  // WRONG: vector.compressstore %m[%i], %mask, %v : memref<?xi8>, vector<2xi1>, vector<2xi8>
  return
}

func.func @gather(%t: tensor<3xi8>, %other: vector<2xi8>) -> vector<2xi8> {
  %c1 = arith.constant 1 : index
  %all = vector.constant_mask [2] : vector<2xi1>
  %at = arith.constant dense<[1, -1]> : vector<2xi8>
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0 : i8
  %v = vector.transfer_read %t[%c0], %pad : tensor<3xi8>, vector<3xi8>
  %r = vector.gather %t[%c1][%at], %all, %other : tensor<3xi8>, vector<2xi8>, vector<2xi1>, vector<2xi8> into vector<2xi8>
  // SAME: %r = vector.shuffle %v, %v [2, 0] : vector<3xi8>, vector<3xi8>
  // WRONG: %r = vector.shuffle %v, %v [1, 0] : vector<3xi8>, vector<3xi8>
  return %r : vector<2xi8>
}

func.func @expandload(%m: memref<2xi8>, %other: vector<3xi8>) -> vector<3xi8> {
  %c0 = arith.constant 0 : index
  %mask = arith.constant dense<[true, false, true]> : vector<3xi1>
  %v = vector.load %m[%c0] : memref<2xi8>, vector<2xi8>
  %r = vector.expandload %m[%c0], %mask, %other : memref<2xi8>, vector<3xi1>, vector<3xi8> into vector<3xi8>
  // SAME: %r = vector.shuffle %v, %other [0, 3, 1] : vector<2xi8>, vector<3xi8>
  // WRONG: %r = vector.shuffle %v, %other [0, 2, 1] : vector<2xi8>, vector<3xi8>
  return %r : vector<3xi8>
}

func.func @compressstore(%m: memref<3xi8>, %v: vector<3xi8>) {
  %c0 = arith.constant 0 : index
  %mask = arith.constant dense<[true, false, true]> : vector<3xi1>
  vector.compressstore %m[%c0], %mask, %v : memref<3xi8>, vector<3xi1>, vector<3xi8>
  // SAME: %set = vector.shuffle %v, %v [0, 2] : vector<3xi8>, vector<3xi8>
  // SAME: vector.store %set, %m[%c0] : memref<3xi8>, vector<2xi8>
  // WRONG: vector.maskedstore %m[%c0], %mask, %v : memref<3xi8>, vector<3xi1>, vector<3xi8>
  return
}

func.func @type_cast(%m: memref<2x2xi8>) -> vector<2x2xi8> {
  %whole = vector.type_cast %m : memref<2x2xi8> to memref<vector<2x2xi8>>
  %r = memref.load %whole[] : memref<vector<2x2xi8>>
  // SAME: %r = affine.vector_load %m[0, 0] : memref<2x2xi8>, vector<2x2xi8>
  // WRONG: %r = affine.vector_load %m[1, 0] : memref<2x2xi8>, vector<2x2xi8>
  return %r : vector<2x2xi8>
}
