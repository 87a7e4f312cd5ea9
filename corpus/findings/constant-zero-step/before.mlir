module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: index) {
    scf.forall (%arg4, %arg5) = (0, %arg2) to (%arg1, %arg0) step (0, %arg3) {
    }
    return
  }
}
