#map = affine_map<(d0) -> (d0 mod 2, d0 floordiv 2)>
module {
  func.func @f(%arg0: index, %arg1: index) -> index {
    %alloca = memref.alloca(%arg1) : memref<?xi8, #map>
    %dim = memref.dim %alloca, %arg0 : memref<?xi8, #map>
    return %dim : index
  }
}
