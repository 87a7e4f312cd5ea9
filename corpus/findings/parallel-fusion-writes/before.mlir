module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: i8, %arg4: i8) {
    %alloc = memref.alloc() : memref<2x2xi8>
    scf.parallel (%arg5, %arg6) = (%arg0, %arg0) to (%arg1, %arg1) step (%arg2, %arg2) {
      memref.store %arg3, %alloc[%arg5, %arg6] : memref<2x2xi8>
      scf.reduce 
    }
    scf.parallel (%arg5, %arg6) = (%arg0, %arg0) to (%arg1, %arg1) step (%arg2, %arg2) {
      memref.store %arg4, %alloc[%arg6, %arg5] : memref<2x2xi8>
      scf.reduce 
    }
    return
  }
}
