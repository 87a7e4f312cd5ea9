module {
  func.func private @callee0() -> memref<1xi8, strided<[1]>> {
    %alloc = memref.alloc() : memref<1xi8, strided<[1]>>
    return %alloc : memref<1xi8, strided<[1]>>
  }
  func.func @f() -> memref<1xi8, strided<[1]>> {
    %0 = call @callee0() : () -> memref<1xi8, strided<[1]>>
    return %0 : memref<1xi8, strided<[1]>>
  }
}
