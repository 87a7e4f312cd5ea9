module {
  func.func private @callee1(%arg0: index, %arg1: index, %arg2: index) -> index {
    %c0 = arith.constant 0 : index
    return %c0 : index
  }
  func.func @f(%arg0: index) {
    %f = constant @callee1 : (index, index, index) -> index
    %0 = call_indirect %f(%arg0, %arg0, %arg0) : (index, index, index) -> index
    return
  }
}
