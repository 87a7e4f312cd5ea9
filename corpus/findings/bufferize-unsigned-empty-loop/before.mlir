module {
  func.func @f(%arg0: i8, %arg1: index, %arg2: index) -> i8 {
    %cst = arith.constant dense<0> : tensor<1x1xi8>
    %cst_0 = arith.constant dense<0> : tensor<1x1xi8>
    %c-1_i8 = arith.constant -1 : i8
    %c0_i8 = arith.constant 0 : i8
    %0 = scf.for unsigned %arg3 = %c-1_i8 to %c0_i8 step %arg0 iter_args(%arg4 = %cst) -> (tensor<1x1xi8>)  : i8 {
      scf.yield %cst_0 : tensor<1x1xi8>
    }
    %extracted = tensor.extract %0[%arg2, %arg1] : tensor<1x1xi8>
    return %extracted : i8
  }
}
