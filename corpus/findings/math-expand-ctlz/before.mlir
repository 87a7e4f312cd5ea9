module {
  func.func @f(%arg0: i33) -> i33 {
    %0 = math.ctlz %arg0 : i33
    return %0 : i33
  }
}
