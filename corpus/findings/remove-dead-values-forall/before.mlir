module {
  func.func @f(%arg0: index) -> i8 {
    %cst = arith.constant dense<0> : tensor<1xi8>
    %cst_0 = arith.constant dense<0> : tensor<1xi8>
    %0:2 = scf.forall (%arg1) in (1) shared_outs(%arg2 = %cst_0, %arg3 = %cst) -> (tensor<1xi8>, tensor<1xi8>) {
      scf.forall.in_parallel {
      }
    }
    %extracted = tensor.extract %0#0[%arg0] : tensor<1xi8>
    return %extracted : i8
  }
}
