module {
  func.func @f() {
    %alloc = memref.alloc() : memref<1xmemref<1xi1>>
    return
  }
}
