module {
  func.func private @callee0() -> (tensor<1x1xi8>, tensor<1x1xi8>) {
    %cst = arith.constant dense<0> : tensor<1x1xi8>
    %cst_0 = arith.constant dense<0> : tensor<1x1xi8>
    %0 = linalg.mul ins(%cst_0, %cst_0 : tensor<1x1xi8>, tensor<1x1xi8>) outs(%cst : tensor<1x1xi8>) -> tensor<1x1xi8>
    return %0, %0 : tensor<1x1xi8>, tensor<1x1xi8>
  }
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: index, %arg4: index) -> i8 {
    %cst = arith.constant dense<1> : tensor<1x1xi8>
    %cast = tensor.cast %cst : tensor<1x1xi8> to tensor<?x1xi8>
    %0:2 = call @callee0() : () -> (tensor<1x1xi8>, tensor<1x1xi8>)
    %1 = scf.forall (%arg5) in (1) shared_outs(%arg6 = %0#1) -> (tensor<1x1xi8>) {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %cast into %arg6[%arg2, %arg0] [%arg1, 1] [1, 1] : tensor<?x1xi8> into tensor<1x1xi8>
      }
    }
    %extracted = tensor.extract %0#0[%arg4, %arg3] : tensor<1x1xi8>
    return %extracted : i8
  }
}
