#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d0, d3, d2)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index) -> i1 {
    %cst = arith.constant dense<true> : tensor<1x1x1xi1>
    %cst_0 = arith.constant dense<true> : tensor<1x1x1xi1>
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%cst, %cst_0 : tensor<1x1x1xi1>, tensor<1x1x1xi1>) outs(%cst_0 : tensor<1x1x1xi1>) {
    ^bb0(%in: i1, %in_1: i1, %out: i1):
      %1 = arith.muli %in, %in_1 : i1
      %2 = arith.addi %1, %out : i1
      linalg.yield %2 : i1
    } -> tensor<1x1x1xi1>
    %extracted = tensor.extract %0[%arg1, %arg0, %arg2] : tensor<1x1x1xi1>
    return %extracted : i1
  }
}
