module {
  func.func @f() {
    %alloc = memref.alloc() : memref<1xi8>
    %cst = arith.constant dense<0> : vector<1xi8>
    %c9223372036854775807 = arith.constant 9223372036854775807 : index
    vector.transfer_write %cst, %alloc[%c9223372036854775807] : vector<1xi8>, memref<1xi8>
    return
  }
}
