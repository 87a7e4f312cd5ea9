#map = affine_map<(d0, d1, d2) -> (d0, d1)>
#map1 = affine_map<(d0, d1, d2) -> ()>
#map2 = affine_map<(d0, d1, d2) -> (d0, d2, d1)>
module {
  func.func @f(%arg0: i8, %arg1: tensor<1x1x1xi8>, %arg2: tensor<1x1xi8>, %arg3: i8) -> tensor<1x1x1xi8> {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg2, %arg0 : tensor<1x1xi8>, i8) outs(%arg1 : tensor<1x1x1xi8>) {
    ^bb0(%in: i8, %in_0: i8, %out: i8):
      linalg.yield %arg3 : i8
    } -> tensor<1x1x1xi8>
    return %0 : tensor<1x1x1xi8>
  }
}
