#map = affine_map<(d0, d1, d2) -> (d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d1, d2)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
module {
  func.func @f(%arg0: tensor<1x2xi8>, %arg1: tensor<2x1xi8>, %arg2: tensor<2x2xi8>) -> tensor<2x1xi8> {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg2, %arg0 : tensor<2x2xi8>, tensor<1x2xi8>) outs(%arg1 : tensor<2x1xi8>) {
    ^bb0(%in: i8, %in_0: i8, %out: i8):
      %1 = arith.muli %in, %in_0 : i8
      %2 = arith.addi %out, %1 : i8
      linalg.yield %2 : i8
    } -> tensor<2x1xi8>
    return %0 : tensor<2x1xi8>
  }
}
