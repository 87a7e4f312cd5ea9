// RUN: python3 %S/verdicts.py %s %t

func.func @in_place(%t: tensor<2xi8>, %x: i8) -> tensor<2xi8> {
  %c0 = arith.constant 0 : index
  %r = tensor.insert %x into %t[%c0] : tensor<2xi8>
  return %r : tensor<2xi8>
}
// AFTER tested
func.func @in_place(%m: memref<2xi8>, %x: i8) -> memref<2xi8> {
  affine.store %x, %m[0] : memref<2xi8>
  return %m : memref<2xi8>
}

// -----

func.func @not_writable(%t: tensor<2xi8> {bufferization.writable = false}, %x: i8) -> tensor<2xi8> {
  %c0 = arith.constant 0 : index
  %r = tensor.insert %x into %t[%c0] : tensor<2xi8>
  return %r : tensor<2xi8>
}
// AFTER miscompile read-only
func.func @not_writable(%m: memref<2xi8>, %x: i8) -> memref<2xi8> {
  affine.store %x, %m[0] : memref<2xi8>
  return %m : memref<2xi8>
}

// -----

func.func @out_parameter(%x: i8) -> memref<i8> {
  %m = memref.alloc() : memref<i8>
  memref.store %x, %m[] : memref<i8>
  return %m : memref<i8>
}
// AFTER tested
func.func @out_parameter(%x: i8, %m: memref<i8>) {
  memref.store %x, %m[] : memref<i8>
  return
}

// -----

func.func @out_parameter_left_empty(%x: i8) -> memref<i8> {
  %m = memref.alloc() : memref<i8>
  memref.store %x, %m[] : memref<i8>
  return %m : memref<i8>
}
// AFTER miscompile result 0
func.func @out_parameter_left_empty(%x: i8, %m: memref<i8>) {
  return
}

// -----

func.func @another_type(%x: i8) {
  return
}
// AFTER unsupported signature
func.func @another_type(%x: i16) {
  return
}
