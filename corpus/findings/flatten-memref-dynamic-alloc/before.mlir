module {
  func.func @f(%arg0: index, %arg1: index) -> memref<?x?x?xi8> {
    %alloca = memref.alloca(%arg1, %arg0, %arg1) : memref<?x?x?xi8>
    return %alloca : memref<?x?x?xi8>
  }
}
