module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: index) {
    affine.for %arg4 = 0 to 0 {
      %0 = affine.for %arg5 = 0 to %arg1 iter_args(%arg6 = %arg1) -> (index) {
        %1 = arith.xori %arg0, %arg3 : index
        affine.yield %arg2 : index
      }
    }
    return
  }
}
