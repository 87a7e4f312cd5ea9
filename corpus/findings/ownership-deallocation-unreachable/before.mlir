module {
  func.func @f(%arg0: memref<1x1xf32>, %arg1: memref<1x1xf32>) {
    %0 = scf.execute_region -> memref<1x1xf32> {
      scf.yield %arg1 : memref<1x1xf32>
    ^bb1:  // no predecessors
      scf.yield %arg0 : memref<1x1xf32>
    }
    return
  }
}
