#map = affine_map<()[s0] -> (s0, 0)>
module {
  func.func @f() -> index {
    %c1 = arith.constant 1 : index
    %c9223372036854775807 = arith.constant 9223372036854775807 : index
    %0 = arith.addi %c1, %c9223372036854775807 : index
    %1 = affine.max #map()[%0]
    return %1 : index
  }
}
