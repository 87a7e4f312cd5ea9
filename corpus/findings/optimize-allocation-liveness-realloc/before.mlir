module {
  func.func @f(%arg0: index) -> memref<?xindex> {
    %alloc = memref.alloc() : memref<1xindex>
    %0 = memref.realloc %alloc(%arg0) : memref<1xindex> to memref<?xindex>
    return %0 : memref<?xindex>
  }
}
