module {
  func.func @f() -> index {
    %0 = ub.poison : index
    %1:3 = affine.delinearize_index %0 into (1, 1) : index, index, index
    return %1#1 : index
  }
}
