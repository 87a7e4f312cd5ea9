module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: index, %arg4: i8, %arg5: index, %arg6: i8) -> i8 {
    %cst = arith.constant dense<0> : tensor<1xi8>
    %cst_0 = arith.constant dense<0> : tensor<1xi8>
    %cst_1 = arith.constant dense<0> : tensor<1xi8>
    %0:2 = scf.for %arg7 = %arg2 to %arg1 step %arg3 iter_args(%arg8 = %cst, %arg9 = %cst_1) -> (tensor<1xi8>, tensor<1xi8>) {
      %padded = tensor.pad %cst_0 low[0] high[%arg5] {
      ^bb0(%arg10: index):
        tensor.yield %arg4 : i8
      } : tensor<1xi8> to tensor<1xi8>
      scf.yield %padded, %padded : tensor<1xi8>, tensor<1xi8>
    }
    %inserted = tensor.insert %arg6 into %0#0[%arg2] : tensor<1xi8>
    %extracted = tensor.extract %0#1[%arg0] : tensor<1xi8>
    return %extracted : i8
  }
}
