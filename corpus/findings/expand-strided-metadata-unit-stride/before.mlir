module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index) -> index {
    %alloc = memref.alloc() : memref<1xindex>
    %reinterpret_cast = memref.reinterpret_cast %alloc to offset: [%arg1], sizes: [1, 1, 1], strides: [%arg2, 1, 1] : memref<1xindex> to memref<1x1x1xindex, strided<[?, 1, 1], offset: ?>>
    %subview = memref.subview %reinterpret_cast[%arg0, 0, 0] [1, 1, 1] [1, 1, 1] : memref<1x1x1xindex, strided<[?, 1, 1], offset: ?>> to memref<1xindex, strided<[?], offset: ?>>
    %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %subview : memref<1xindex, strided<[?], offset: ?>> -> memref<index>, index, index, index
    return %strides : index
  }
}
