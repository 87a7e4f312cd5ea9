module {
  func.func @f() {
    %alloc = memref.alloc() : memref<6xi8>
    %subview = memref.subview %alloc[0] [6] [1] : memref<6xi8> to memref<6xi8, strided<[1]>>
    affine.for %arg0 = 0 to 2 {
      %0 = affine.load %alloc[0] : memref<6xi8>
      affine.store %0, %subview[%arg0] : memref<6xi8, strided<[1]>>
    }
    return
  }
}
