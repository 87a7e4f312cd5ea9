module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: index, %arg4: index, %arg5: index) -> i8 {
    %alloc = memref.alloc() : memref<1xi8>
    scf.parallel (%arg6) = (%arg3) to (%arg0) step (%arg2) {
      scf.parallel (%arg7) = (%arg3) to (%arg1) step (%arg4) {
        memref.dealloc %alloc : memref<1xi8>
        scf.reduce 
      }
      scf.reduce 
    }
    %0 = memref.load %alloc[%arg5] : memref<1xi8>
    return %0 : i8
  }
}
