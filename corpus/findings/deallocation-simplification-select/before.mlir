module {
  func.func @f(%arg0: i1, %arg1: i1, %arg2: memref<1xi8>, %arg3: memref<1xi8>, %arg4: i1, %arg5: memref<1xi8>) {
    %0 = scf.if %arg4 -> (memref<1xi8>) {
      %2 = arith.select %arg1, %arg3, %arg3 : memref<1xi8>
      scf.yield %2 : memref<1xi8>
    } else {
      scf.yield %arg2 : memref<1xi8>
    }
    %1 = bufferization.dealloc (%arg5, %0 : memref<1xi8>, memref<1xi8>) if (%arg1, %arg0) retain (%0 : memref<1xi8>)
    return
  }
}
