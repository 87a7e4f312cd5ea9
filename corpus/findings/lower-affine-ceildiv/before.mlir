#map = affine_map<()[s0, s1, s2] -> (s0 ceildiv 2)>
module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index) -> index {
    %0 = affine.apply #map()[%arg0, %arg2, %arg1]
    return %0 : index
  }
}
