module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: index, %arg4: index, %arg5: index) {
    affine.for %arg6 = 0 to 3 {
      %0 = scf.for unsigned %arg7 = %arg1 to %arg6 step %arg5 iter_args(%arg8 = %arg4) -> (index) {
        %1 = scf.for %arg9 = %arg0 to %arg2 step %arg1 iter_args(%arg10 = %arg8) -> (index) {
          scf.yield %arg3 : index
        }
        scf.yield %1 : index
      }
    }
    return
  }
}
