module {
  func.func @f(%arg0: f32, %arg1: index, %arg2: index, %arg3: f32, %arg4: index, %arg5: f32) -> f32 {
    %alloc = memref.alloc() : memref<1x1xf32>
    memref.store %arg3, %alloc[%arg2, %arg4] : memref<1x1xf32>
    %0 = tensor.empty() : tensor<1x1xf32>
    %1 = linalg.fill ins(%arg0 : f32) outs(%0 : tensor<1x1xf32>) -> tensor<1x1xf32>
    %2 = memref.load %alloc[%arg1, %arg1] : memref<1x1xf32>
    bufferization.materialize_in_destination %1 in restrict writable %alloc : (tensor<1x1xf32>, memref<1x1xf32>) -> ()
    return %2 : f32
  }
}
