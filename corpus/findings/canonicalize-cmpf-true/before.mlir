module {
  func.func @f(%arg0: i8) -> i1 {
    %cst = arith.constant 0.000000e+00 : f32
    %0 = arith.sitofp %arg0 : i8 to f32
    %1 = arith.cmpf true, %0, %cst : f32
    return %1 : i1
  }
}
