module {
  func.func @f(%arg0: vector<1xi1>) {
    vector.mask %arg0 { vector.yield } : vector<1xi1>
    return
  }
}
