module {
  func.func @f() -> i8 {
    %cst = arith.constant dense<[[1], [2], [3]]> : vector<3x1xi8>
    %0 = vector.broadcast %cst : vector<3x1xi8> to vector<2x3x2xi8>
    %1 = vector.shape_cast %0 : vector<2x3x2xi8> to vector<12xi8>
    %2 = vector.shape_cast %1 : vector<12xi8> to vector<3x4xi8>
    %3 = vector.extract %2[0, 2] : i8 from vector<3x4xi8>
    return %3 : i8
  }
}
