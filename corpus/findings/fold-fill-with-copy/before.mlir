module {
  func.func @f(%arg0: i1, %arg1: tensor<i1>, %arg2: tensor<i8>, %arg3: i8, %arg4: i1) -> tensor<i8> {
    %0 = linalg.fill ins(%arg0 : i1) outs(%arg1 : tensor<i1>) -> tensor<i1>
    %1 = linalg.copy ins(%0 : tensor<i1>) outs(%arg2 : tensor<i8>) -> tensor<i8>
    return %1 : tensor<i8>
  }
}
