module {
  func.func @f(%arg0: i8, %arg1: index, %arg2: index, %arg3: index) -> i8 {
    %cst = arith.constant dense<0> : tensor<1x1xi8>
    %cst_0 = arith.constant dense<0> : tensor<1x1xi8>
    %0:2 = scf.forall (%arg4) in (1) shared_outs(%arg5 = %cst, %arg6 = %cst_0) -> (tensor<1x1xi8>, tensor<1x1xi8>) {
      %inserted = tensor.insert %arg0 into %arg6[%arg1, %arg1] : tensor<1x1xi8>
      scf.forall.in_parallel {
      }
    }
    %extracted = tensor.extract %0#1[%arg3, %arg2] : tensor<1x1xi8>
    return %extracted : i8
  }
}
