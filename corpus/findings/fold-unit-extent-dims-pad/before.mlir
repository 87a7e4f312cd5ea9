module {
  func.func @f(%arg0: tensor<4x1x1xf32>, %arg1: f32) {
    %c0 = arith.constant 0 : index
    %padded = tensor.pad %arg0 low[0, %c0, 0] high[1, 0, 0] {
    ^bb0(%arg2: index, %arg3: index, %arg4: index):
      tensor.yield %arg1 : f32
    } : tensor<4x1x1xf32> to tensor<5x?x1xf32>
    return
  }
}
