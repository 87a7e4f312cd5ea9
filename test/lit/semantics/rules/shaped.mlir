// Points on which passes over tensors, linalg and vectors once raised false alarms.
// RUN: python3 %S/verdicts.py %s %t

// Two iterations of a parallel loop write one element.
func.func @race(%m: memref<2xi8>, %r: memref<i8>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["parallel"]}
      ins(%m : memref<2xi8>) outs(%r : memref<i8>) {
  ^bb0(%in: i8, %out: i8):
    linalg.yield %in : i8
  }
  return
}
// AFTER vacuous race
func.func @race(%m: memref<2xi8>, %r: memref<i8>) {
  return
}

// -----

// A convolution's window must fit even if there are no channels.
func.func @window(%image: tensor<1x?x0xf32>, %filter: tensor<2x0x1xf32>, %init: tensor<1x3x1xf32>) {
  %r = linalg.conv_1d_nwc_wcf ins(%image, %filter : tensor<1x?x0xf32>, tensor<2x0x1xf32>)
    outs(%init : tensor<1x3x1xf32>) -> tensor<1x3x1xf32>
  return
}
// AFTER tested
func.func @window(%image: tensor<1x?x0xf32>, %filter: tensor<2x0x1xf32>, %init: tensor<1x3x1xf32>) {
  %any = tensor.cast %image : tensor<1x?x0xf32> to tensor<1x?x?xf32>
  %s = tensor.extract_slice %any[0, 0, 0] [1, 4, 0] [1, 1, 1] : tensor<1x?x?xf32> to tensor<1x4x0xf32>
  return
}

// -----

// A tensor that is only read leaves its buffer alone.
func.func @lent(%m: memref<2xi8>, %i: index) -> i8 {
  %r = memref.load %m[%i] : memref<2xi8>
  return %r : i8
}
// AFTER tested
func.func @lent(%m: memref<2xi8>, %i: index) -> i8 {
  %t = bufferization.to_tensor %m restrict writable : memref<2xi8> to tensor<2xi8>
  %r = tensor.extract %t[%i] : tensor<2xi8>
  return %r : i8
}

// -----

func.func @no_dimensions(%v: vector<2xi8>, %acc: vector<2xi8>) -> vector<2xi8> {
  %r = vector.multi_reduction <add>, %v, %acc [] : vector<2xi8> to vector<2xi8>
  return %r : vector<2xi8>
}
// AFTER tested
func.func @no_dimensions(%v: vector<2xi8>, %acc: vector<2xi8>) -> vector<2xi8> {
  return %v : vector<2xi8>
}

// -----

// A pass may copy what a function returns.
func.func @returned_view(%m: memref<?xi8>) -> memref<4xi8> {
  %v = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : memref<?xi8> to memref<4xi8>
  return %v : memref<4xi8>
}
// AFTER tested
func.func @returned_view(%m: memref<?xi8>) -> memref<4xi8> {
  %v = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : memref<?xi8> to memref<4xi8>
  %c = bufferization.clone %v : memref<4xi8> to memref<4xi8>
  return %c : memref<4xi8>
}

// -----

func.func @unranked_reshape(%m: memref<6xi8>, %shape: memref<?xindex>) -> index {
  %c1 = arith.constant 1 : index
  %r = memref.reshape %m(%shape) : (memref<6xi8>, memref<?xindex>) -> memref<*xi8>
  %d = memref.dim %r, %c1 : memref<*xi8>
  return %d : index
}
// AFTER tested
func.func @unranked_reshape(%m: memref<6xi8>, %shape: memref<?xindex>) -> index {
  %c1 = arith.constant 1 : index
  %d = memref.load %shape[%c1] : memref<?xindex>
  return %d : index
}

// -----

// The size of what an op with no semantics gives is a guess.
func.func @guessed_size(%t: tensor<?xi8>) -> index {
  %c0 = arith.constant 0 : index
  %r = tosa.bitwise_not %t : (tensor<?xi8>) -> tensor<?xi8>
  %d = tensor.dim %r, %c0 : tensor<?xi8>
  return %d : index
}
// AFTER unsupported tosa.bitwise_not
func.func @guessed_size(%t: tensor<?xi8>) -> index {
  %c0 = arith.constant 0 : index
  %d = tensor.dim %t, %c0 : tensor<?xi8>
  return %d : index
}

// -----

// So is that it was defined.
func.func @guessed_definedness(%x: i8, %y: i8) -> i8 {
  %q = llvm.udiv %x, %y : i8
  return %x : i8
}
// AFTER unsupported llvm.udiv
func.func @guessed_definedness(%x: i8, %y: i8) -> i8 {
  %q = arith.divui %x, %y : i8
  return %x : i8
}

// -----

func.func @lowered(%x: index) -> index {
  %r = arith.addi %x, %x : index
  return %r : index
}
// AFTER unsupported has no semantics
func.func @lowered(%x: index) -> index {
  %a = builtin.unrealized_conversion_cast %x : index to i64
  %b = llvm.add %a, %a : i64
  %r = builtin.unrealized_conversion_cast %b : i64 to index
  return %r : index
}

// -----

// An unknown terminator with no successor is the last event.
func.func @last_event(%x: i8, %y: i8) {
  "port.exit"(%x) : (i8) -> ()
}
// AFTER miscompile port.exit
func.func @last_event(%x: i8, %y: i8) {
  "port.exit"(%y) : (i8) -> ()
}

// -----

// Of two uses of a rounded value, one may see it unrounded.
func.func @contracted(%x: f32) -> f32 {
  %t = arith.truncf %x fastmath<contract> : f32 to bf16
  %a = arith.extf %t fastmath<contract> : bf16 to f32
  %b = arith.extf %t : bf16 to f32
  %r = arith.subf %a, %b : f32
  return %r : f32
}
// AFTER tested
func.func @contracted(%x: f32) -> f32 {
  %t = arith.truncf %x fastmath<contract> : f32 to bf16
  %b = arith.extf %t : bf16 to f32
  %r = arith.subf %x, %b : f32
  return %r : f32
}

// -----

// An index past an outer bound spoils every result.
func.func @outer_bound(%x: index) -> index {
  %r:2 = affine.delinearize_index %x into (1, 4) : index, index
  return %r#1 : index
}
// AFTER tested
func.func @outer_bound(%x: index) -> index {
  return %x : index
}

// -----

func.func @unranked_dim(%t: tensor<?x3xi8>) -> index {
  %c1 = arith.constant 1 : index
  %u = tensor.cast %t : tensor<?x3xi8> to tensor<*xi8>
  %d = tensor.dim %u, %c1 : tensor<*xi8>
  return %d : index
}
// AFTER tested
func.func @unranked_dim(%t: tensor<?x3xi8>) -> index {
  %d = arith.constant 3 : index
  return %d : index
}

// -----

func.func @select_of_two_shapes(%c: i1, %a: tensor<?xi8>, %b: tensor<?xi8>) -> tensor<?xi8> {
  %r = arith.select %c, %a, %b : tensor<?xi8>
  return %r : tensor<?xi8>
}
// AFTER tested
func.func @select_of_two_shapes(%c: i1, %a: tensor<?xi8>, %b: tensor<?xi8>) -> tensor<?xi8> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %a, %c0 : tensor<?xi8>
  %all = tensor.splat %c[%n] : tensor<?xi1>
  %r = arith.select %all, %a, %b : tensor<?xi1>, tensor<?xi8>
  return %r : tensor<?xi8>
}

// -----

func.func @result_loses_cast(%t: tensor<2xi8>) -> tensor<?xi8> {
  %r = tensor.cast %t : tensor<2xi8> to tensor<?xi8>
  return %r : tensor<?xi8>
}
// AFTER tested
func.func @result_loses_cast(%m: memref<2xi8>) -> memref<2xi8> {
  return %m : memref<2xi8>
}

// -----

func.func @result_of_another_size(%t: tensor<2xi8>) -> tensor<?xi8> {
  %r = tensor.cast %t : tensor<2xi8> to tensor<?xi8>
  return %r : tensor<?xi8>
}
// AFTER miscompile shape
func.func @result_of_another_size(%m: memref<2xi8>) -> memref<3xi8> {
  %r = memref.alloc() : memref<3xi8>
  return %r : memref<3xi8>
}

// -----

// Halfway through bufferization, a shared tensor is written through its buffer.
func.func @shared_buffer(%t: tensor<2xindex>) -> tensor<2xindex> {
  %r = arith.constant dense<[0, 1]> : tensor<2xindex>
  return %r : tensor<2xindex>
}
// AFTER unsupported threads share
func.func @shared_buffer(%t: tensor<2xindex>) -> tensor<2xindex> {
  %r = scf.forall (%i) in (2) shared_outs(%o = %t) -> tensor<2xindex> {
    %m = bufferization.to_buffer %o : tensor<2xindex> to memref<2xindex>
    memref.store %i, %m[%i] : memref<2xindex>
    scf.forall.in_parallel {}
  }
  return %r : tensor<2xindex>
}

// -----

func.func @next_row(%m: memref<3x4xi8>, %i: index) -> vector<4xi8> {
  %flat = memref.collapse_shape %m [[0, 1]] : memref<3x4xi8> into memref<12xi8>
  %r = vector.load %flat[%i] : memref<12xi8>, vector<4xi8>
  return %r : vector<4xi8>
}
// AFTER tested
func.func @next_row(%m: memref<3x4xi8>, %i: index) -> vector<4xi8> {
  %at:2 = affine.delinearize_index %i into (3, 4) : index, index
  %r = vector.load %m[%at#0, %at#1] : memref<3x4xi8>, vector<4xi8>
  return %r : vector<4xi8>
}

// -----

func.func @past_the_last_row(%m: memref<3x4xi8>) {
  return
}
// AFTER miscompile out of bounds
func.func @past_the_last_row(%m: memref<3x4xi8>) {
  %c2 = arith.constant 2 : index
  %r = vector.load %m[%c2, %c2] : memref<3x4xi8>, vector<4xi8>
  return
}

// -----

func.func @empty_slice(%t: tensor<4xi8>, %i: index, %n: index) {
  %s = tensor.extract_slice %t[%i] [%n] [1] : tensor<4xi8> to tensor<?xi8>
  return
}
// AFTER tested
func.func @empty_slice(%t: tensor<4xi8>, %i: index, %n: index) {
  %c4 = arith.constant 4 : index
  %fits = arith.cmpi ule, %i, %c4 : index
  cf.assert %fits, "the offset is outside"
  return
}

// -----

func.func @noted(%x: i8) {
  "port.write"(%x) : (i8) -> ()
  return
}
// AFTER tested
func.func @noted(%x: i8) {
  "port.write"(%x) {__seen__} : (i8) -> ()
  return
}
