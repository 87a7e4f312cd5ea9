module {
  func.func @f() {
    %alloc = memref.alloc() : memref<1xi8>
    affine.for %arg0 = 0 to 0 {
      %0 = affine.load %alloc[1] : memref<1xi8>
    }
    return
  }
}
