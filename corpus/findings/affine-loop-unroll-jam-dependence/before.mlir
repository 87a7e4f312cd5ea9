module {
  func.func @f(%arg0: memref<4xindex>, %arg1: index) {
    affine.for %arg2 = 1 to 4 {
      %0 = affine.load %arg0[%arg2] : memref<4xindex>
      affine.for %arg3 = 0 to 1 {
      }
      memref.store %0, %arg0[%arg1] : memref<4xindex>
    }
    return
  }
}
