module {
  func.func @f(%arg0: i8, %arg1: tensor<0x3xi8>) {
    %padded = tensor.pad %arg1 low[1, 1] high[0, 0] {
    ^bb0(%arg2: index, %arg3: index):
      tensor.yield %arg0 : i8
    } : tensor<0x3xi8> to tensor<1x4xi8>
    return
  }
}
