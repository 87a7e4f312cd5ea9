// RUN: %twins 'one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map}'

func.func @alloc_tensor(%t: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %r = bufferization.alloc_tensor() copy(%t) : tensor<?xi32>
  // WRONG: %r = bufferization.alloc_tensor(%n) : tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @dealloc_tensor(%x: i32, %y: i32) -> i32 {
  %e = bufferization.alloc_tensor() : tensor<i32>
  %t = tensor.insert %x into %e[] : tensor<i32>
  // WRONG: %t = tensor.insert %y into %e[] : tensor<i32>
  %r = tensor.extract %t[] : tensor<i32>
  bufferization.dealloc_tensor %t : tensor<i32>
  return %r : i32
}

func.func @to_tensor_may_be_overwritten(%m: memref<2xi32>, %x: i32, %i: index) -> tensor<2xi32> {
  %t = bufferization.to_tensor %m restrict writable : memref<2xi32> to tensor<2xi32>
  // WRONG: %t = tensor.empty() : tensor<2xi32>
  %r = tensor.insert %x into %t[%i] : tensor<2xi32>
  return %r : tensor<2xi32>
}

func.func @to_tensor_is_kept(%m: memref<2xi32>, %x: i32, %i: index) -> tensor<2xi32> {
  %t = bufferization.to_tensor %m restrict : memref<2xi32> to tensor<2xi32>
  // WRONG: %t = bufferization.to_tensor %m restrict writable : memref<2xi32> to tensor<2xi32>
  %r = tensor.insert %x into %t[%i] : tensor<2xi32>
  return %r : tensor<2xi32>
}

func.func @to_buffer(%t: tensor<2x2xi32>, %i: index, %j: index) -> i32 {
  %m = bufferization.to_buffer %t read_only : tensor<2x2xi32> to memref<2x2xi32, strided<[?, ?], offset: ?>>
  %r = memref.load %m[%i, %j] : memref<2x2xi32, strided<[?, ?], offset: ?>>
  // WRONG: %r = tensor.extract %t[%j, %i] : tensor<2x2xi32>
  return %r : i32
}

func.func @materialize(%a: tensor<?xi32>, %b: tensor<?xi32>, %m: memref<?xi32>) {
  %t = bufferization.materialize_in_destination %a in %b : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  // WRONG: %t = bufferization.materialize_in_destination %b in %a : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  bufferization.materialize_in_destination %t in writable %m : (tensor<?xi32>, memref<?xi32>) -> ()
  return
}
