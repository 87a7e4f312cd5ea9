module {
  func.func @f(%arg0: f32, %arg1: f32, %arg2: i1) -> (f32, f32, f32, f32) {
    %0 = math.sin %arg0 : f32
    %1 = scf.if %arg2 -> (f32) {
      %4 = math.cos %arg0 : f32
      scf.yield %4 : f32
    } else {
      scf.yield %arg0 : f32
    }
    %2 = math.sin %arg1 : f32
    %3 = math.cos %arg1 : f32
    return %0, %2, %3, %1 : f32, f32, f32, f32
  }
}
