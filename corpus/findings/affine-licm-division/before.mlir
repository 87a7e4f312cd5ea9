module {
  func.func @f(%arg0: index) {
    affine.for %arg1 = 0 to 0 {
      %0 = arith.divsi %arg0, %arg0 : index
    }
    return
  }
}
