module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: index) {
    %alloc = memref.alloc() : memref<1xindex>
    scf.parallel (%arg4) = (%arg2) to (%arg1) step (%arg0) {
      %0 = arith.subi %arg2, %arg4 : index
      memref.store %arg3, %alloc[%0] : memref<1xindex>
      scf.reduce 
    }
    return
  }
}
