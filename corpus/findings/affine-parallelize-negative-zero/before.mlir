module {
  func.func @f(%arg0: f32, %arg1: f32) -> f32 {
    %0 = affine.for %arg2 = 0 to 1 iter_args(%arg3 = %arg0) -> (f32) {
      %1 = arith.addf %arg3, %arg1 : f32
      affine.yield %1 : f32
    }
    return %0 : f32
  }
}
