module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index) {
    scf.parallel (%arg3) = (%arg2) to (%arg0) step (%arg1) {
      scf.reduce 
    }
    return
  }
}
