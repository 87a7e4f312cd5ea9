module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index) {
    scf.for %arg3 = %arg1 to %arg2 step %arg0 {
      %alloc = memref.alloc() : memref<1xindex>
      %cast = memref.cast %alloc : memref<1xindex> to memref<?xindex>
      %0 = memref.realloc %cast(%arg2) : memref<?xindex> to memref<?xindex>
    }
    return
  }
}
