module {
  func.func @f(%arg0: i8, %arg1: i8, %arg2: i8, %arg3: index, %arg4: index) -> i8 {
    %cst = arith.constant dense<1> : tensor<4x4xi8>
    %cst_0 = arith.constant dense<0> : tensor<4x4xi8>
    %cst_1 = arith.constant dense<0> : tensor<4xi8>
    %0:2 = scf.forall (%arg5) in (1) shared_outs(%arg6 = %cst_0, %arg7 = %cst) -> (tensor<4x4xi8>, tensor<4x4xi8>) {
      scf.forall.in_parallel {
      }
    }
    %1 = scf.for %arg5 = %arg0 to %arg2 step %arg1 iter_args(%arg6 = %cst_1) -> (tensor<4xi8>)  : i8 {
      %extracted_slice = tensor.extract_slice %0#1[%arg3, 0] [1, 4] [1, 1] : tensor<4x4xi8> to tensor<4xi8>
      scf.yield %extracted_slice : tensor<4xi8>
    }
    %extracted = tensor.extract %1[%arg4] : tensor<4xi8>
    return %extracted : i8
  }
}
