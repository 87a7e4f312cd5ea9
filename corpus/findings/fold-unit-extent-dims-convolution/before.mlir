#map = affine_map<(d0, d1, d2, d3, d4) -> (0, d1 + d3, 0)>
#map1 = affine_map<(d0, d1, d2, d3, d4) -> (d3, d4, 0)>
#map2 = affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2)>
module {
  func.func @f(%arg0: tensor<3x3x1xi8>, %arg1: tensor<2x1x2xi8>, %arg2: tensor<3x1x2xi8>, %arg3: i8) -> tensor<3x1x2xi8> {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction"]} ins(%arg0, %arg1 : tensor<3x3x1xi8>, tensor<2x1x2xi8>) outs(%arg2 : tensor<3x1x2xi8>) {
    ^bb0(%in: i8, %in_0: i8, %out: i8):
      linalg.yield %arg3 : i8
    } -> tensor<3x1x2xi8>
    return %0 : tensor<3x1x2xi8>
  }
}
