#map = affine_map<(d0) -> (0, d0)>
module {
  func.func @f(%arg0: i8, %arg1: index, %arg2: index) -> i8 {
    %cst = arith.constant dense<0> : tensor<2x2xi8>
    %0 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%cst : tensor<2x2xi8>) {
    ^bb0(%out: i8):
      linalg.yield %arg0 : i8
    } -> tensor<2x2xi8>
    %extracted = tensor.extract %0[%arg2, %arg1] : tensor<2x2xi8>
    return %extracted : i8
  }
}
