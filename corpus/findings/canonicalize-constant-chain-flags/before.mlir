module {
  func.func @f(%arg0: i64) -> i64 {
    %c1_i64 = arith.constant 1 : i64
    %c9223372036854775807_i64 = arith.constant 9223372036854775807 : i64
    %0 = arith.addi %arg0, %c1_i64 overflow<nsw, nuw> : i64
    %1 = arith.addi %0, %c9223372036854775807_i64 overflow<nsw> : i64
    return %1 : i64
  }
}
