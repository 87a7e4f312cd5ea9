module {
  func.func @f(%arg0: i8, %arg1: i8, %arg2: i8, %arg3: index) {
    affine.for %arg4 = 0 to 0 {
      %0 = scf.for %arg5 = %arg2 to %arg1 step %arg0 iter_args(%arg6 = %arg3) -> (index)  : i8 {
        scf.yield %arg4 : index
      }
    }
    return
  }
}
