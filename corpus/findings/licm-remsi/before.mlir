module {
  func.func @f(%arg0: index, %arg1: index) {
    affine.for %arg2 = 0 to 0 {
      %0 = arith.remsi %arg1, %arg0 : index
    }
    return
  }
}
