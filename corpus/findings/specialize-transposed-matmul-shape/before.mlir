#map = affine_map<(d0, d1) -> (d1)>
#map1 = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @f(%arg0: tensor<1xi8>, %arg1: tensor<1x?xi8>) -> tensor<1x?xi8> {
    %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<1xi8>) outs(%arg1 : tensor<1x?xi8>) {
    ^bb0(%in: i8, %out: i8):
      linalg.yield %in : i8
    } -> tensor<1x?xi8>
    return %0 : tensor<1x?xi8>
  }
}
