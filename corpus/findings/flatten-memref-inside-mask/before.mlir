module {
  func.func @f(%arg0: memref<1x1xi8>, %arg1: vector<1xi1>, %arg2: i8, %arg3: index) -> vector<1xi8> {
    %0 = vector.mask %arg1 { vector.transfer_read %arg0[%arg3, %arg3], %arg2 {in_bounds = [true]} : memref<1x1xi8>, vector<1xi8> } : vector<1xi1> -> vector<1xi8>
    return %0 : vector<1xi8>
  }
}
