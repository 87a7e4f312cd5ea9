#map = affine_map<(d0) -> (d0 mod 4, d0 floordiv 4)>
module {
  func.func private @callee0(%arg0: memref<6xf32, #map>, %arg1: f32) -> f32 {
    return %arg1 : f32
  }
  func.func @f(%arg0: memref<6xf32, #map>, %arg1: f32) {
    %f = constant @callee0 : (memref<6xf32, #map>, f32) -> f32
    %0 = call_indirect %f(%arg0, %arg1) : (memref<6xf32, #map>, f32) -> f32
    return
  }
}
