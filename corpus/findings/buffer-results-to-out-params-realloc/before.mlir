module {
  func.func @f(%arg0: memref<1xi8>) -> memref<1xi8> {
    %0 = memref.realloc %arg0 : memref<1xi8> to memref<1xi8>
    return %0 : memref<1xi8>
  }
}
