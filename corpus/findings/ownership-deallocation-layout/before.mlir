#map = affine_map<(d0) -> (d0 mod 4, d0 floordiv 4)>
module {
  func.func @f(%arg0: memref<1xi8, #map>) -> memref<1xi8, #map> {
    return %arg0 : memref<1xi8, #map>
  }
}
