module {
  func.func @f() -> memref<1xi8> {
    %0 = memref.alloca_scope  -> (memref<1xi8>) {
      %alloc = memref.alloc() : memref<1xi8>
      %1 = memref.realloc %alloc : memref<1xi8> to memref<1xi8>
      memref.alloca_scope.return %1 : memref<1xi8>
    }
    return %0 : memref<1xi8>
  }
}
