module {
  func.func @f(%arg0: i1, %arg1: tensor<1x4xi8>) {
    %0 = scf.if %arg0 -> (tensor<1x4xi8>) {
      scf.yield %arg1 : tensor<1x4xi8>
    } else {
      %1 = tensor.empty() : tensor<1x4xi8>
      scf.yield %1 : tensor<1x4xi8>
    }
    %inserted_slice = tensor.insert_slice %0 into %0[0, 0] [1, 4] [1, 1] : tensor<1x4xi8> into tensor<1x4xi8>
    return
  }
}
