module {
  func.func @f(%arg0: memref<1xi8>, %arg1: i8) {
    affine.for %arg2 = 0 to 1 {
      affine.store %arg1, %arg0[0] : memref<1xi8>
    }
    affine.for %arg2 = 0 to 2 {
      %0 = affine.load %arg0[0] : memref<1xi8>
      "port.write"(%0) : (i8) -> ()
    }
    return
  }
}
