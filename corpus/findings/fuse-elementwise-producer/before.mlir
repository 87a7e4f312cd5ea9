#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0, d1) -> (0)>
#map2 = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @f(%arg0: i8, %arg1: index, %arg2: index) -> i8 {
    %cst = arith.constant dense<0> : tensor<2xi8>
    %cst_0 = arith.constant dense<0> : tensor<2x2xi8>
    %0 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%cst : tensor<2xi8>) {
    ^bb0(%out: i8):
      %2 = arith.addi %out, %arg0 : i8
      linalg.yield %2 : i8
    } -> tensor<2xi8>
    %1 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel"]} ins(%0 : tensor<2xi8>) outs(%cst_0 : tensor<2x2xi8>) {
    ^bb0(%in: i8, %out: i8):
      linalg.yield %in : i8
    } -> tensor<2x2xi8>
    %extracted = tensor.extract %1[%arg2, %arg1] : tensor<2x2xi8>
    return %extracted : i8
  }
}
