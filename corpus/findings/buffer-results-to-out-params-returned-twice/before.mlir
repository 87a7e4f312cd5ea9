module {
  func.func @f() -> (memref<1xi8>, memref<1xi8>) {
    %alloc = memref.alloc() : memref<1xi8>
    return %alloc, %alloc : memref<1xi8>, memref<1xi8>
  }
}
