module {
  func.func @f() {
    %alloc = memref.alloc() : memref<3x3xi8>
    %cst = arith.constant dense<0> : vector<2xi8>
    affine.for %arg0 = 0 to 2 {
      affine.vector_store %cst, %alloc[0, %arg0] : memref<3x3xi8>, vector<2xi8>
    }
    return
  }
}
