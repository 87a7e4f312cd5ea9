#map = affine_map<()[s0] -> (-s0)>
#map1 = affine_map<()[s0, s1] -> (((s0 * s1) floordiv s1) floordiv s1)>
module {
  func.func @f(%arg0: index, %arg1: index) -> index {
    %0 = affine.apply #map()[%arg0]
    %1 = affine.apply #map1()[%0, %arg1]
    return %1 : index
  }
}
