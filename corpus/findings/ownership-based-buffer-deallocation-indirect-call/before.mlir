module {
  func.func private @callee0(%arg0: i32, %arg1: i32) -> (i32, memref<1xf32>) {
    %alloc = memref.alloc() : memref<1xf32>
    return %arg0, %alloc : i32, memref<1xf32>
  }
  func.func @f(%arg0: i32) {
    %f = constant @callee0 : (i32, i32) -> (i32, memref<1xf32>)
    %0:2 = call_indirect %f(%arg0, %arg0) : (i32, i32) -> (i32, memref<1xf32>)
    return
  }
}
