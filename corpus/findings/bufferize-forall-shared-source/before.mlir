module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: index) -> i8 {
    %cst = arith.constant dense<1> : tensor<1x4xi8>
    %cst_0 = arith.constant dense<0> : tensor<1x4xi8>
    %cst_1 = arith.constant dense<0> : tensor<1x4xi8>
    %0:2 = scf.forall (%arg4) in (1) shared_outs(%arg5 = %cst, %arg6 = %cst_0) -> (tensor<1x4xi8>, tensor<1x4xi8>) {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %cst_1 into %arg5[%arg1, 0] [1, 4] [1, 1] : tensor<1x4xi8> into tensor<1x4xi8>
        tensor.parallel_insert_slice %arg5 into %arg6[%arg0, 0] [1, 4] [1, 1] : tensor<1x4xi8> into tensor<1x4xi8>
      }
    }
    %extracted = tensor.extract %0#1[%arg3, %arg2] : tensor<1x4xi8>
    return %extracted : i8
  }
}
