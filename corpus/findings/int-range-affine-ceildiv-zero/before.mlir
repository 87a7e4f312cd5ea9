#map = affine_map<()[s0, s1, s2] -> (0 ceildiv s2)>
module {
  func.func @f(%arg0: index, %arg1: index) {
    %c0 = arith.constant 0 : index
    %0 = affine.apply #map()[%arg0, %arg1, %c0]
    return
  }
}
