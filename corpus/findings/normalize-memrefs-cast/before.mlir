#map = affine_map<(d0) -> (d0 * 2 + 1)>
module {
  func.func @f(%arg0: memref<1xi8, #map>) {
    %cast = memref.cast %arg0 : memref<1xi8, #map> to memref<?xi8, #map>
    return
  }
}
