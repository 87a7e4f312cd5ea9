// RUN: %twins convert-vector-to-scf

func.func @nested(%v: vector<2x2xf16>) {
  vector.print %v : vector<2x2xf16>
  // WRONG: %flat = vector.shape_cast %v : vector<2x2xf16> to vector<4xf16>
  // WRONG: vector.print %flat : vector<4xf16>
  return
}

func.func @narrow(%v: vector<3xi4>) {
  vector.print %v : vector<3xi4>
  // WRONG: %wide = arith.extui %v : vector<3xi4> to vector<3xi8>
  // WRONG: vector.print %wide : vector<3xi8>
  return
}

func.func @rank_zero(%v: vector<i1>) {
  vector.print %v : vector<i1> punctuation <comma>
  // WRONG: vector.print %v : vector<i1>
  return
}
