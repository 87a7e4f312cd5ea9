module {
  func.func @f() -> bf16 {
    %c139586437121_i64 = arith.constant 139586437121 : i64
    %c5_i64 = arith.constant 5 : i64
    %0 = arith.muli %c139586437121_i64, %c5_i64 : i64
    %1 = arith.sitofp %0 : i64 to bf16
    return %1 : bf16
  }
}
