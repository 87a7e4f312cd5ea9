module {
  func.func private @callee0(%arg0: memref<4xi64>) -> memref<i64> {
    %alloc = memref.alloc() : memref<i64>
    return %alloc : memref<i64>
  }
  func.func @f(%arg0: memref<4xi64>) {
    %f = constant @callee0 : (memref<4xi64>) -> memref<i64>
    %0 = call_indirect %f(%arg0) : (memref<4xi64>) -> memref<i64>
    return
  }
}
