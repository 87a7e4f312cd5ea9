module {
  func.func @f() {
    %alloc = memref.alloc() : memref<1x1xi8>
    affine.for %arg0 = 0 to 0 {
      %0 = affine.load %alloc[0, 1] : memref<1x1xi8>
    }
    return
  }
}
