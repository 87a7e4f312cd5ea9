module {
  func.func @f(%arg0: index, %arg1: index, %arg2: tensor<1x?x1xf32>) {
    %extracted_slice = tensor.extract_slice %arg2[0, 0, 0] [1, %arg1, 1] [1, 1, %arg0] : tensor<1x?x1xf32> to tensor<1x?xf32>
    return
  }
}
