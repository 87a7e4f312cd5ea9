module {
  func.func @f() {
    %alloc = memref.alloc() : memref<1xi8>
    %cast = memref.cast %alloc : memref<1xi8> to memref<1xi8, strided<[?], offset: ?>>
    memref.dealloc %cast : memref<1xi8, strided<[?], offset: ?>>
    return
  }
}
