#map = affine_map<(d0, d1) -> (d1, d0)>
#map1 = affine_map<(d0, d1) -> (0)>
module {
  func.func @f(%arg0: f32) -> index {
    %cst = arith.constant dense<0.000000e+00> : tensor<1x1xf32>
    %cst_0 = arith.constant dense<0.000000e+00> : tensor<1xf32>
    %cast = tensor.cast %cst_0 : tensor<1xf32> to tensor<?xf32>
    %c0 = arith.constant 0 : index
    %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "reduction"]} ins(%cst : tensor<1x1xf32>) outs(%cast : tensor<?xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %arg0 : f32
    } -> tensor<?xf32>
    %dim = tensor.dim %0, %c0 : tensor<?xf32>
    return %dim : index
  }
}
