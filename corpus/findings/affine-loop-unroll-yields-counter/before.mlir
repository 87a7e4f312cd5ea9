module {
  func.func @f(%arg0: index, %arg1: f32, %arg2: f32) -> index {
    %0 = affine.for %arg3 = 0 to 3 step 2 iter_args(%arg4 = %arg0) -> (index) {
      %1 = arith.minimumf %arg1, %arg2 : f32
      affine.yield %arg3 : index
    }
    return %0 : index
  }
}
