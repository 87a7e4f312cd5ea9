module {
  func.func @f(%arg0: i8, %arg1: i8, %arg2: index) -> i8 {
    %alloc = memref.alloc() : memref<2xi8>
    %subview = memref.subview %alloc[1] [1] [1] : memref<2xi8> to memref<1xi8, strided<[1], offset: 1>>
    affine.for %arg3 = 0 to 1 {
      affine.store %arg0, %alloc[1] : memref<2xi8>
    }
    affine.store %arg1, %subview[0] : memref<1xi8, strided<[1], offset: 1>>
    affine.for %arg3 = 0 to 1 {
      %1 = affine.load %alloc[1] : memref<2xi8>
    }
    %0 = memref.load %alloc[%arg2] : memref<2xi8>
    return %0 : i8
  }
}
