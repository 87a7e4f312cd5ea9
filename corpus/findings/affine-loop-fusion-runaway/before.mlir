module {
  func.func @f(%arg0: i8) {
    %alloc = memref.alloc() : memref<i8>
    affine.for %arg1 = 0 to 1 {
      affine.store %arg0, %alloc[] : memref<i8>
    }
    affine.for %arg1 = 1 to 2 {
      %0 = affine.load %alloc[] : memref<i8>
    }
    return
  }
}
