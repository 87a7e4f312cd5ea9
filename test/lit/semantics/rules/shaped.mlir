// Right rewrites of ops on tensors and buffers that are easy to take for wrong.
// RUN: python3 %S/verdicts.py %s %t

func.func private @event()
func.func @pad_nothing(%t: tensor<2xi8>, %x: i8) -> tensor<2xi8> {
  %r = tensor.pad %t low[0] high[0] {
  ^bb0(%i: index):
    func.call @event() : () -> ()
    tensor.yield %x : i8
  } : tensor<2xi8> to tensor<2xi8>
  return %r : tensor<2xi8>
}
// AFTER tested
func.func private @event()
func.func @pad_nothing(%t: tensor<2xi8>, %x: i8) -> tensor<2xi8> {
  return %t : tensor<2xi8>
}

// -----

func.func private @event()
func.func @pad_something(%t: tensor<2xi8>, %x: i8) -> tensor<3xi8> {
  %r = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    func.call @event() : () -> ()
    tensor.yield %x : i8
  } : tensor<2xi8> to tensor<3xi8>
  return %r : tensor<3xi8>
}
// AFTER miscompile event 0
func.func private @event()
func.func @pad_something(%t: tensor<2xi8>, %x: i8) -> tensor<3xi8> {
  %r = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<2xi8> to tensor<3xi8>
  return %r : tensor<3xi8>
}

// -----

func.func @transposes_in_place(%m: memref<2x2xi8>) {
  linalg.transpose ins(%m : memref<2x2xi8>) outs(%m : memref<2x2xi8>) permutation = [1, 0]
  return
}
// AFTER vacuous race
func.func @transposes_in_place(%m: memref<2x2xi8>) {
  return
}

// -----

func.func @adds_in_place(%m: memref<2x2xi8>) {
  linalg.add ins(%m, %m : memref<2x2xi8>, memref<2x2xi8>) outs(%m : memref<2x2xi8>)
  return
}
// AFTER miscompile
func.func @adds_in_place(%m: memref<2x2xi8>) {
  return
}

// -----

func.func @round_trip(%m: memref<i8>) -> (i8, tensor<i8>) {
  %t = bufferization.to_tensor %m restrict writable : memref<i8> to tensor<i8>
  cf.br ^next(%t : tensor<i8>)
^next(%u: tensor<i8>):
  %b = bufferization.to_buffer %u : tensor<i8> to memref<i8>
  %x = memref.load %b[] : memref<i8>
  cf.br ^last(%u : tensor<i8>)
^last(%v: tensor<i8>):
  return %x, %v : i8, tensor<i8>
}
// AFTER unsupported handed over
func.func @round_trip(%m: memref<i8>) -> (i8, tensor<i8>) {
  %t = bufferization.to_tensor %m restrict writable : memref<i8> to tensor<i8>
  %x = memref.load %m[] : memref<i8>
  cf.br ^last(%t : tensor<i8>)
^last(%v: tensor<i8>):
  return %x, %v : i8, tensor<i8>
}

// -----

func.func @released_twice(%t: tensor<1xf32>) {
  %copy = bufferization.alloc_tensor() copy(%t) : tensor<1xf32>
  bufferization.dealloc_tensor %copy : tensor<1xf32>
  bufferization.dealloc_tensor %copy : tensor<1xf32>
  return
}
// AFTER unsupported used again
func.func @released_twice(%t: tensor<1xf32>) {
  return
}
