#map = affine_map<(d0, d1, d2) -> (d2, d1)>
#map1 = affine_map<(d0, d1, d2) -> (d2, d0)>
#map2 = affine_map<(d0, d1, d2) -> (d1, d0)>
module {
  func.func @f(%arg0: tensor<1x1xindex>, %arg1: tensor<1x1xindex>, %arg2: tensor<1x1xindex>) -> tensor<1x1xindex> {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0, %arg2 : tensor<1x1xindex>, tensor<1x1xindex>) outs(%arg1 : tensor<1x1xindex>) {
    ^bb0(%in: index, %in_0: index, %out: index):
      %1 = arith.muli %in, %in_0 : index
      %2 = arith.addi %1, %out : index
      linalg.yield %2 : index
    } -> tensor<1x1xindex>
    return %0 : tensor<1x1xindex>
  }
}
