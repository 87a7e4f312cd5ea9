module {
  func.func @f(%arg0: memref<2xi8>) {
    %0 = memref.realloc %arg0 : memref<2xi8> to memref<1xi8>
    return
  }
}
