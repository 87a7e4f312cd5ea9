module {
  func.func @f(%arg0: i8, %arg1: i8, %arg2: i8) {
    %0 = affine.for %arg3 = 0 to 0 iter_args(%arg4 = %arg1) -> (i8) {
      %1 = affine.for %arg5 = 0 to 0 iter_args(%arg6 = %arg0) -> (i8) {
        affine.yield %arg2 : i8
      }
      affine.yield %1 : i8
    }
    return
  }
}
