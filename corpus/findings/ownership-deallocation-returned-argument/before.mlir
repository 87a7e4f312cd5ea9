module {
  func.func @callee1(%arg0: memref<f32>) -> memref<f32> {
    return %arg0 : memref<f32>
  }
  func.func @f(%arg0: f32, %arg1: f32) -> f32 {
    %alloc = memref.alloc() : memref<f32>
    memref.store %arg1, %alloc[] : memref<f32>
    %0 = call @callee1(%alloc) : (memref<f32>) -> memref<f32>
    memref.store %arg0, %alloc[] : memref<f32>
    %1 = memref.load %0[] : memref<f32>
    return %1 : f32
  }
}
