module {
  func.func @f(%arg0: i8) {
    %0 = affine.parallel (%arg1) = (0) to (4) reduce ("assign") -> (i8) {
      affine.yield %arg0 : i8
    }
    return
  }
}
