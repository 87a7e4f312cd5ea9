module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: index, %arg4: index, %arg5: index) -> index {
    %alloc = memref.alloc() : memref<1x1xf32>
    %0:2 = scf.for %arg6 = %arg3 to %arg2 step %arg1 iter_args(%arg7 = %arg0, %arg8 = %arg5) -> (index, index) {
      %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %alloc : memref<1x1xf32> -> memref<f32>, index, index, index, index, index
      scf.yield %arg4, %offset : index, index
    }
    return %0#0 : index
  }
}
