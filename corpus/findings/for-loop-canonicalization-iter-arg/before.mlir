#map = affine_map<(d0) -> (d0, 0)>
module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index) -> index {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %0:2 = scf.for %arg3 = %arg1 to %c0 step %c1 iter_args(%arg4 = %arg0, %arg5 = %arg2) -> (index, index) {
      %1 = affine.max #map(%arg4)
      scf.yield %arg0, %1 : index, index
    }
    return %0#1 : index
  }
}
