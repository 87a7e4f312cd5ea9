module {
  func.func @f(%arg0: i16) -> index {
    %0 = arith.extui %arg0 : i16 to i32
    %1 = arith.index_cast %0 : i32 to index
    return %1 : index
  }
}
