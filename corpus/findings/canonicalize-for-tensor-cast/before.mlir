module {
  func.func @f(%arg0: i8, %arg1: i8, %arg2: tensor<1x1xf32>, %arg3: i8, %arg4: tensor<1x?xf32>) -> tensor<1x?xf32> {
    %cast = tensor.cast %arg2 : tensor<1x1xf32> to tensor<1x?xf32>
    %0 = scf.for %arg5 = %arg1 to %arg0 step %arg3 iter_args(%arg6 = %cast) -> (tensor<1x?xf32>)  : i8 {
      scf.yield %arg4 : tensor<1x?xf32>
    }
    return %0 : tensor<1x?xf32>
  }
}
