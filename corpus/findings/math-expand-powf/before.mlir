module {
  func.func @f(%arg0: f32, %arg1: f32) -> f32 {
    %0 = math.powf %arg1, %arg0 : f32
    return %0 : f32
  }
}
