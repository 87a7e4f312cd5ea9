module {
  func.func @f(%arg0: index, %arg1: tensor<8x1xindex>, %arg2: tensor<8x?xindex>, %arg3: index, %arg4: index) -> tensor<8x1xindex> {
    %cst = arith.constant dense<0> : tensor<8x1xindex>
    %0:2 = scf.forall (%arg5) in (0) shared_outs(%arg6 = %arg1, %arg7 = %cst) -> (tensor<8x1xindex>, tensor<8x1xindex>) {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %arg2 into %arg7[0, %arg4] [8, %arg3] [1, %arg0] : tensor<8x?xindex> into tensor<8x1xindex>
      }
    }
    return %0#0 : tensor<8x1xindex>
  }
}
