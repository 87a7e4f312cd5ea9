module {
  func.func private @callee2(%arg0: memref<6xi32>, %arg1: i32, %arg2: i8) -> (i8, i8, i8) {
    return %arg2, %arg2, %arg2 : i8, i8, i8
  }
  func.func @f(%arg0: i32, %arg1: memref<6xi32>, %arg2: i8) {
    %f = constant @callee2 : (memref<6xi32>, i32, i8) -> (i8, i8, i8)
    %0:3 = call_indirect %f(%arg1, %arg0, %arg2) : (memref<6xi32>, i32, i8) -> (i8, i8, i8)
    return
  }
}
