module {
  func.func @f(%arg0: index, %arg1: index, %arg2: tensor<?x1xi8>, %arg3: index) -> tensor<?x?xi8> {
    %extracted_slice = tensor.extract_slice %arg2[0, 0] [%arg1, %arg3] [%arg0, 1] : tensor<?x1xi8> to tensor<?x?xi8>
    return %extracted_slice : tensor<?x?xi8>
  }
}
