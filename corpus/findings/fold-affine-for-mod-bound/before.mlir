#map = affine_map<(d0) -> (d0 mod 2)>
module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: index) -> index {
    %0:2 = affine.for %arg4 = -1 to 2 iter_args(%arg5 = %arg0, %arg6 = %arg1) -> (index, index) {
      %1 = affine.for %arg7 = 0 to #map(%arg4) iter_args(%arg8 = %arg2) -> (index) {
        affine.yield %arg3 : index
      }
      affine.yield %arg6, %1 : index, index
    }
    return %0#0 : index
  }
}
