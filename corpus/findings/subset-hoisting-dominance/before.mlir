module {
  func.func @f(%arg0: i8, %arg1: i8, %arg2: i8, %arg3: i8, %arg4: tensor<1xi8>, %arg5: tensor<i8>, %arg6: i8, %arg7: i8) {
    %0 = scf.for %arg8 = %arg6 to %arg7 step %arg0 iter_args(%arg9 = %arg4) -> (tensor<1xi8>)  : i8 {
      %1:2 = scf.for %arg10 = %arg3 to %arg2 step %arg1 iter_args(%arg11 = %arg9, %arg12 = %arg9) -> (tensor<1xi8>, tensor<1xi8>)  : i8 {
        %extracted_slice = tensor.extract_slice %arg12[0] [1] [1] : tensor<1xi8> to tensor<i8>
        %inserted_slice = tensor.insert_slice %extracted_slice into %arg11[0] [1] [1] : tensor<i8> into tensor<1xi8>
        %inserted_slice_0 = tensor.insert_slice %arg5 into %arg12[0] [1] [1] : tensor<i8> into tensor<1xi8>
        scf.yield %inserted_slice, %inserted_slice_0 : tensor<1xi8>, tensor<1xi8>
      }
      scf.yield %1#0 : tensor<1xi8>
    }
    return
  }
}
