module {
  func.func @f(%arg0: tensor<i8>) {
    %0 = scf.execute_region -> tensor<i8> {
      scf.yield %arg0 : tensor<i8>
    ^bb1:  // no predecessors
      scf.yield %arg0 : tensor<i8>
    }
    return
  }
}
