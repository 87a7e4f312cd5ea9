module {
  func.func @f() -> i1 {
    %cst = arith.constant dense<[0.000000e+00, -5.960460e-08]> : vector<2xf16>
    %0 = math.isnormal %cst : vector<2xf16>
    %1 = vector.extract %0[1] : i1 from vector<2xi1>
    return %1 : i1
  }
}
