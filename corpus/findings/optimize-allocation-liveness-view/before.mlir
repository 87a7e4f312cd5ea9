module {
  func.func @f(%arg0: index) {
    %alloc = memref.alloc() : memref<2x2xi8>
    %transpose = memref.transpose %alloc (d0, d1) -> (d1, d0) : memref<2x2xi8> to memref<2x2xi8, strided<[1, 2]>>
    %0 = memref.load %transpose[%arg0, %arg0] : memref<2x2xi8, strided<[1, 2]>>
    memref.dealloc %alloc : memref<2x2xi8>
    return
  }
}
