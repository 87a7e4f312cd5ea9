#map = affine_map<()[s0] -> (0)>
module {
  func.func @f(%arg0: index, %arg1: index, %arg2: i8, %arg3: i8, %arg4: i8) -> i8 {
    %0 = affine.min #map()[%arg1]
    %1 = scf.parallel (%arg5) = (%arg1) to (%0) step (%arg0) init (%arg2) -> i8 {
      scf.reduce(%arg3 : i8) {
      ^bb0(%arg6: i8, %arg7: i8):
        scf.reduce.return %arg4 : i8
      }
    }
    return %1 : i8
  }
}
