module {
  func.func @f() {
    affine.for %arg0 = 0 to 1 step 0 {
    }
    return
  }
}
