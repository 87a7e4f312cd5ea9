module {
  func.func @f(%arg0: i8, %arg1: index, %arg2: index, %arg3: index, %arg4: index, %arg5: i8) -> i8 {
    %alloc = memref.alloc() : memref<1xi8>
    memref.store %arg5, %alloc[%arg4] : memref<1xi8>
    %generated = tensor.generate %arg1 {
    ^bb0(%arg6: index):
      %0 = memref.load %alloc[%arg2] : memref<1xi8>
      tensor.yield %0 : i8
    } : tensor<?xi8>
    memref.store %arg0, %alloc[%arg2] : memref<1xi8>
    %extracted = tensor.extract %generated[%arg3] : tensor<?xi8>
    return %extracted : i8
  }
}
