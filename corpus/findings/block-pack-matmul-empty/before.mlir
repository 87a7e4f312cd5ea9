module {
  func.func @f(%arg0: tensor<?x?xi8>, %arg1: tensor<?x?xi8>) -> tensor<?x?xi8> {
    %0 = linalg.matmul ins(%arg0, %arg1 : tensor<?x?xi8>, tensor<?x?xi8>) outs(%arg1 : tensor<?x?xi8>) -> tensor<?x?xi8>
    return %0 : tensor<?x?xi8>
  }
}
