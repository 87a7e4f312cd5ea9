module {
  func.func @f(%arg0: f32) -> f32 {
    %c-1_i8 = arith.constant -1 : i8
    %0 = math.fpowi %arg0, %c-1_i8 : f32, i8
    return %0 : f32
  }
}
