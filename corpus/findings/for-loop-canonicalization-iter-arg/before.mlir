#map = affine_map<(d0, d1) -> (d1, 0)>
module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: index, %arg4: index) -> index {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %0:2 = affine.for %arg5 = 0 to 2 iter_args(%arg6 = %arg1, %arg7 = %arg0) -> (index, index) {
      %1:2 = scf.for %arg8 = %c0 to %arg3 step %c1 iter_args(%arg9 = %arg2, %arg10 = %arg6) -> (index, index) {
        %2 = affine.min #map(%arg4, %arg9)
        scf.yield %2, %arg10 : index, index
      }
      affine.yield %1#0, %1#1 : index, index
    }
    return %0#1 : index
  }
}
