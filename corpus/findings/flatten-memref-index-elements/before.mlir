module {
  func.func @f() -> memref<1x1x1xindex> {
    %alloc = memref.alloc() : memref<1x1x1xindex>
    return %alloc : memref<1x1x1xindex>
  }
}
