module {
  func.func @f(%arg0: memref<1xindex>, %arg1: memref<1xf32>, %arg2: index) {
    %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %arg1 : memref<1xf32> -> memref<f32>, index, index, index
    memref.store %strides, %arg0[%arg2] : memref<1xindex>
    return
  }
}
