module {
  func.func @f(%arg0: i64) -> i8 {
    %0 = arith.trunci %arg0 : i64 to i32
    %1 = arith.trunci %0 overflow<nsw> : i32 to i8
    return %1 : i8
  }
}
