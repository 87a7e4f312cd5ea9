module {
  func.func @f() -> f32 {
    %cst = arith.constant 0.000000e+00 : f32
    %0 = math.atan2 %cst, %cst : f32
    return %0 : f32
  }
}
