#map = affine_map<(d0) -> (0)>
module {
  func.func @f() {
    affine.for %arg0 = 0 to 0 {
      affine.for %arg1 = #map(%arg0) to 0 {
      }
    }
    return
  }
}
