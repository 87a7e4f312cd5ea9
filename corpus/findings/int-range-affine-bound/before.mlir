#map = affine_map<(d0) -> (d0)>
module {
  func.func @f(%arg0: index) {
    affine.for %arg1 = 0 to #map(%arg0) {
    }
    return
  }
}
