module {
  func.func @f(%arg0: index) {
    %0 = memref.alloca_scope  -> (memref<1xi8>) {
      %alloc = memref.alloc() : memref<1xi8>
      memref.alloca_scope.return %alloc : memref<1xi8>
    }
    %1 = memref.load %0[%arg0] : memref<1xi8>
    return
  }
}
