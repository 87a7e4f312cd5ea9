// RUN: %twins 'func.func(lower-vector-mask,convert-vector-to-scf{lower-tensors})'

#swap = affine_map<(i, j) -> (j, i)>

func.func @padded_read(%m: memref<?x?xi8>, %i: index, %j: index, %pad: i8) -> vector<2x3xi8> {
  %r = vector.transfer_read %m[%i, %j], %pad : memref<?x?xi8>, vector<2x3xi8>
  // WRONG: %r = vector.transfer_read %m[%i, %j], %pad {in_bounds = [false, true]} : memref<?x?xi8>, vector<2x3xi8>
  return %r : vector<2x3xi8>
}

func.func @tensor_read(%t: tensor<?x?xi8>, %i: index, %j: index, %pad: i8) -> vector<2x3xi8> {
  %r = vector.transfer_read %t[%i, %j], %pad : tensor<?x?xi8>, vector<2x3xi8>
  // WRONG: %r = vector.transfer_read %t[%i, %j], %pad {in_bounds = [true, false]} : tensor<?x?xi8>, vector<2x3xi8>
  return %r : vector<2x3xi8>
}

func.func @broadcast_read(%m: memref<3x3xi8>, %i: index, %pad: i8) -> vector<2x2xi8> {
  %r = vector.transfer_read %m[%i, %i], %pad {in_bounds = [false, true], permutation_map = affine_map<(i, j) -> (i, 0)>}
  // WRONG: %r = vector.transfer_read %m[%i, %i], %pad {in_bounds = [false, true], permutation_map = affine_map<(i, j) -> (j, 0)>}
    : memref<3x3xi8>, vector<2x2xi8>
  return %r : vector<2x2xi8>
}

func.func @masked_read(%t: tensor<?x3xi8>, %i: index, %pad: i8, %mask: vector<2x2xi1>) -> vector<2x2xi8> {
  %r = vector.mask %mask { vector.transfer_read %t[%i, %i], %pad {in_bounds = [true, true]} : tensor<?x3xi8>, vector<2x2xi8> } : vector<2x2xi1> -> vector<2x2xi8>
  // WRONG: %r = vector.transfer_read %t[%i, %i], %pad : tensor<?x3xi8>, vector<2x2xi8>
  return %r : vector<2x2xi8>
}

func.func @permuted_write(%v: vector<2x3xi8>, %m: memref<?x?xi8>, %i: index, %j: index) {
  vector.transfer_write %v, %m[%i, %j] {permutation_map = #swap} : vector<2x3xi8>, memref<?x?xi8>
  // WRONG: vector.transfer_write %v, %m[%i, %j] : vector<2x3xi8>, memref<?x?xi8>
  return
}

func.func @masked_write(%v: vector<2x3xi8>, %t: tensor<?x?xi8>, %i: index, %j: index, %mask: vector<2x3xi1>) -> tensor<?x?xi8> {
  %r = vector.transfer_write %v, %t[%i, %j], %mask : vector<2x3xi8>, tensor<?x?xi8>
  // WRONG: %r = vector.transfer_write %v, %t[%i, %j] : vector<2x3xi8>, tensor<?x?xi8>
  return %r : tensor<?x?xi8>
}
