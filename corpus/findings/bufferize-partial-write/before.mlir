module {
  func.func @f(%arg0: i8, %arg1: i8, %arg2: i8, %arg3: i8) -> i8 {
    %cst = arith.constant dense<0> : tensor<i8>
    %cst_0 = arith.constant dense<0> : vector<i8>
    %cst_1 = arith.constant dense<0> : tensor<i8>
    %0:2 = scf.for %arg4 = %arg1 to %arg0 step %arg2 iter_args(%arg5 = %cst, %arg6 = %cst_1) -> (tensor<i8>, tensor<i8>)  : i8 {
      %1 = vector.transfer_write %cst_0, %cst[] : vector<i8>, tensor<i8>
      scf.yield %1, %1 : tensor<i8>, tensor<i8>
    }
    %inserted = tensor.insert %arg3 into %0#1[] : tensor<i8>
    %extracted = tensor.extract %0#0[] : tensor<i8>
    return %extracted : i8
  }
}
