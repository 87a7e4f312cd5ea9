module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: index, %arg4: i8) {
    %cst = arith.constant dense<0> : tensor<1xi8>
    scf.for %arg5 = %arg3 to %arg2 step %arg1 {
      %inserted = tensor.insert %arg4 into %cst[%arg0] : tensor<1xi8>
    }
    return
  }
}
