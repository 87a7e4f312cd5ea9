#map = affine_map<()[s0] -> (0)>
module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: index) -> index {
    %0 = affine.min #map()[%arg0]
    %1 = scf.for %arg4 = %arg2 to %0 step %arg1 iter_args(%arg5 = %arg0) -> (index) {
      scf.yield %arg3 : index
    }
    return %1 : index
  }
}
