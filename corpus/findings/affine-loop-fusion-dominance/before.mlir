#map = affine_map<(d0) -> (0)>
module {
  func.func @f(%arg0: memref<1x1x1xindex>, %arg1: index, %arg2: index, %arg3: index, %arg4: index) {
    affine.for %arg5 = 0 to 0 {
    }
    affine.for %arg5 = 0 to 2 {
      affine.for %arg6 = #map(%arg5) to 1 {
        affine.store %arg1, %arg0[0, 0, 0] : memref<1x1x1xindex>
      }
    }
    return
  }
}
