module {
  func.func @f() -> i8 {
    %cst = arith.constant dense<1> : vector<[1]xi8>
    %0 = vector.reduction <add>, %cst : vector<[1]xi8> into i8
    return %0 : i8
  }
}
