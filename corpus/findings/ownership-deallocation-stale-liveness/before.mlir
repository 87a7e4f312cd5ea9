module {
  func.func @f(%arg0: i1, %arg1: memref<1xf32>, %arg2: memref<1xf32>) -> memref<1xf32> {
    %0 = scf.if %arg0 -> (memref<1xf32>) {
      scf.yield %arg2 : memref<1xf32>
    } else {
      scf.yield %arg1 : memref<1xf32>
    }
    cf.br ^bb1
  ^bb1:  // pred: ^bb0
    return %0 : memref<1xf32>
  }
}
