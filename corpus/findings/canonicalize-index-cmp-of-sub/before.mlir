module {
  func.func @f(%arg0: index, %arg1: index) -> i1 {
    %idx0 = index.constant 0
    %0 = index.sub %arg0, %arg1
    %1 = index.cmp sgt(%0, %idx0)
    return %1 : i1
  }
}
