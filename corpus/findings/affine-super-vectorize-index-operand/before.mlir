#map = affine_map<(d0) -> (0)>
module {
  func.func @f(%arg0: index) {
    affine.for %arg1 = 0 to 0 {
      %0 = affine.min #map(%arg0)
    }
    return
  }
}
