module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: index) {
    %cst = arith.constant dense<0> : tensor<3x1xi8>
    %0 = scf.for %arg4 = %arg2 to %arg3 step %arg1 iter_args(%arg5 = %cst) -> (tensor<3x1xi8>) {
      %extracted_slice = tensor.extract_slice %arg5[0, %arg0] [3, 1] [1, 2] : tensor<3x1xi8> to tensor<3xi8>
      %inserted_slice = tensor.insert_slice %extracted_slice into %arg5[0, %arg0] [3, 1] [1, 2] : tensor<3xi8> into tensor<3x1xi8>
      scf.yield %inserted_slice : tensor<3x1xi8>
    }
    return
  }
}
