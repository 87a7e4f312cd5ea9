#map = affine_map<(d0) -> (0, d0)>
module {
  func.func @f(%arg0: index, %arg1: index) -> f32 {
    %cst = arith.constant dense<0.000000e+00> : tensor<2x2xf32>
    %0 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%cst : tensor<2x2xf32>) {
    ^bb0(%out: f32):
      linalg.yield %out : f32
    } -> tensor<2x2xf32>
    %extracted = tensor.extract %0[%arg1, %arg0] : tensor<2x2xf32>
    return %extracted : f32
  }
}
