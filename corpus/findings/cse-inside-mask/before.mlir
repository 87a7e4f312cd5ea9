module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: index, %arg4: index, %arg5: index, %arg6: index, %arg7: index) -> i8 {
    %cst = arith.constant dense<false> : vector<1x1x1xi1>
    %cst_0 = arith.constant dense<0> : tensor<1x1x1xi8>
    %cst_1 = arith.constant dense<1> : vector<1x1x1xi8>
    %0 = vector.transfer_write %cst_1, %cst_0[%arg0, %arg1, %arg0] {in_bounds = [true, true, true]} : vector<1x1x1xi8>, tensor<1x1x1xi8>
    %1 = vector.mask %cst { vector.transfer_write %cst_1, %cst_0[%arg0, %arg1, %arg0] {in_bounds = [true, true, true]} : vector<1x1x1xi8>, tensor<1x1x1xi8> } : vector<1x1x1xi1> -> tensor<1x1x1xi8>
    %extracted = tensor.extract %0[%arg5, %arg4, %arg7] : tensor<1x1x1xi8>
    %extracted_2 = tensor.extract %1[%arg3, %arg2, %arg6] : tensor<1x1x1xi8>
    return %extracted_2 : i8
  }
}
