#map = affine_map<(d0, d1) -> (0, d1)>
#map1 = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @f(%arg0: i1, %arg1: f32, %arg2: tensor<1x1xf32>, %arg3: tensor<1x1xf32>, %arg4: tensor<1x0xf32>) -> tensor<1x1xf32> {
    %cast = tensor.cast %arg4 : tensor<1x0xf32> to tensor<1x?xf32>
    %0 = scf.if %arg0 -> (tensor<1x1xf32>) {
      %1 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel"]} ins(%cast : tensor<1x?xf32>) outs(%arg2 : tensor<1x1xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %arg1 : f32
      } -> tensor<1x1xf32>
      scf.yield %1 : tensor<1x1xf32>
    } else {
      scf.yield %arg3 : tensor<1x1xf32>
    }
    return %0 : tensor<1x1xf32>
  }
}
