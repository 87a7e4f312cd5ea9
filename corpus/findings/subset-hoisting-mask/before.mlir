#map = affine_map<(d0) -> (0)>
module {
  func.func @f(%arg0: i8, %arg1: i8, %arg2: index, %arg3: i8, %arg4: index) -> i8 {
    %cst = arith.constant dense<1> : tensor<1xi8>
    %cst_0 = arith.constant dense<false> : vector<1xi1>
    %0 = scf.for %arg5 = %arg1 to %arg3 step %arg0 iter_args(%arg6 = %cst) -> (tensor<1xi8>)  : i8 {
      %1 = vector.mask %cst_0 { vector.transfer_read %arg6[%arg2], %arg1 {permutation_map = #map} : tensor<1xi8>, vector<1xi8> } : vector<1xi1> -> vector<1xi8>
      %2 = vector.transfer_write %1, %arg6[%arg2] : vector<1xi8>, tensor<1xi8>
      scf.yield %2 : tensor<1xi8>
    }
    %extracted = tensor.extract %0[%arg4] : tensor<1xi8>
    return %extracted : i8
  }
}
