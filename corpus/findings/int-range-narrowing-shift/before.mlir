#map = affine_map<()[s0] -> (0)>
module {
  func.func @f(%arg0: index) -> index {
    %c31 = arith.constant 31 : index
    %0 = affine.apply #map()[%arg0]
    %1 = arith.shli %0, %c31 : index
    return %1 : index
  }
}
