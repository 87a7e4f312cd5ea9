#map = affine_map<(d0) -> (d0 floordiv 2, d0 mod 2)>
module {
  func.func @f() {
    %alloc = memref.alloc() : memref<1xi8, #map>
    return
  }
}
