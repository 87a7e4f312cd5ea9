module {
  func.func @f(%arg0: f32, %arg1: f32) -> (f32, f32) {
    %0 = math.tanh %arg0 : f32
    %1 = math.roundeven %arg1 fastmath<nnan,nsz> : f32
    return %0, %1 : f32, f32
  }
}
