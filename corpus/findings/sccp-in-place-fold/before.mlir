module {
  func.func @f(%arg0: index, %arg1: index) -> i8 {
    %c0 = arith.constant 0 : index
    %cst = arith.constant dense<[11, 12]> : vector<2xi8>
    cf.br ^bb1(%c0 : index)
  ^bb1(%0: index):  // 2 preds: ^bb0, ^bb1
    %1 = vector.extract %cst[%0] : i8 from vector<2xi8>
    %2 = arith.cmpi ne, %0, %arg0 : index
    cf.cond_br %2, ^bb1(%arg1 : index), ^bb2(%1 : i8)
  ^bb2(%3: i8):  // pred: ^bb1
    return %3 : i8
  }
}
