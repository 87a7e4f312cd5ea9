module {
  func.func @f(%arg0: index, %arg1: index, %arg2: i8, %arg3: i8, %arg4: tensor<i8>) {
    %generated = tensor.generate %arg0, %arg1 {
    ^bb0(%arg5: index, %arg6: index, %arg7: index):
      %inserted = tensor.insert %arg3 into %arg4[] : tensor<i8>
      tensor.yield %arg2 : i8
    } : tensor<?x1x?xi8>
    return
  }
}
