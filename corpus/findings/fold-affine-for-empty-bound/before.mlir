#map = affine_map<(d0) -> (d0, 0)>
module {
  func.func private @f(%arg0: i8, %arg1: memref<1x1xi8>, %arg2: index, %arg3: index) {
    affine.for %arg4 = 0 to 0 {
      affine.for %arg5 = max #map(%arg4) to 0 {
        affine.store %arg0, %arg1[0, 0] : memref<1x1xi8>
      }
    }
    return
  }
}
