#map = affine_map<(d0) -> (d0)>
module {
  func.func @f(%arg0: index) -> index {
    %0 = affine.for %arg1 = 0 to #map(%arg0) iter_args(%arg2 = %arg0) -> (index) {
      %1 = arith.addi %arg2, %arg0 : index
      affine.yield %1 : index
    }
    return %0 : index
  }
}
