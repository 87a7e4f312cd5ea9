#map = affine_map<(d0) -> (d0 mod 2, 2)>
module {
  func.func @f(%arg0: index, %arg1: index) -> index {
    %0 = affine.for %arg2 = %arg0 to 0 iter_args(%arg3 = %arg1) -> (index) {
      %1 = affine.min #map(%arg2)
      affine.yield %1 : index
    }
    return %0 : index
  }
}
