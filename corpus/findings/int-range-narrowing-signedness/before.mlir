#map = affine_map<()[s0] -> (-1)>
module {
  func.func @f(%arg0: index) -> index {
    %c9 = arith.constant 9 : index
    %0 = affine.apply #map()[%arg0]
    %1 = arith.remui %0, %c9 : index
    return %1 : index
  }
}
