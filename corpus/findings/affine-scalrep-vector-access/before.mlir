module {
  func.func @f(%arg0: i8, %arg1: index, %arg2: index) -> i8 {
    %alloc = memref.alloc() : memref<2xi8>
    memref.store %arg0, %alloc[%arg2] : memref<2xi8>
    %cst = arith.constant dense<0> : vector<1xi8>
    %cst_0 = arith.constant dense<0> : vector<2xi8>
    affine.vector_store %cst_0, %alloc[0] : memref<2xi8>, vector<2xi8>
    affine.vector_store %cst, %alloc[0] : memref<2xi8>, vector<1xi8>
    %0 = memref.load %alloc[%arg1] : memref<2xi8>
    return %0 : i8
  }
}
