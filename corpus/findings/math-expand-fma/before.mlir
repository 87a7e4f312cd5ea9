module {
  func.func @f(%arg0: bf16) -> bf16 {
    %cst = arith.constant 9.183550e-41 : bf16
    %cst_0 = arith.constant 5.000000e-01 : bf16
    %0 = math.fma %cst, %cst_0, %arg0 : bf16
    return %0 : bf16
  }
}
