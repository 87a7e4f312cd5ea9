module {
  func.func @f(%arg0: i1, %arg1: index, %arg2: i1, %arg3: index, %arg4: index) -> i1 {
    %alloc = memref.alloc() : memref<1x1xi1>
    memref.store %arg2, %alloc[%arg4, %arg3] : memref<1x1xi1>
    %cst = arith.constant dense<false> : vector<1xi1>
    %0 = vector.transfer_read %alloc[%arg1, %arg1], %arg0, %cst {in_bounds = [true]} : memref<1x1xi1>, vector<1xi1>
    %1 = vector.extract %0[0] : i1 from vector<1xi1>
    return %1 : i1
  }
}
