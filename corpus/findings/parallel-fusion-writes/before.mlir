module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index) {
    %alloc = memref.alloc() : memref<3xindex>
    scf.parallel (%arg3) = (%arg1) to (%arg0) step (%arg2) {
      %0 = arith.addi %arg2, %arg3 : index
      memref.store %arg0, %alloc[%0] : memref<3xindex>
      scf.reduce 
    }
    scf.parallel (%arg3) = (%arg1) to (%arg0) step (%arg2) {
      memref.store %arg2, %alloc[%arg3] : memref<3xindex>
      scf.reduce 
    }
    return
  }
}
