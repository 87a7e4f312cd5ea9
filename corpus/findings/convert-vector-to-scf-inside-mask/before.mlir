module {
  func.func @f(%arg0: index, %arg1: vector<1x1xi8>, %arg2: tensor<1x1x1xi8>, %arg3: vector<1x1xi1>) -> tensor<1x1x1xi8> {
    %0 = vector.mask %arg3 { vector.transfer_write %arg1, %arg2[%arg0, %arg0, %arg0] : vector<1x1xi8>, tensor<1x1x1xi8> } : vector<1x1xi1> -> tensor<1x1x1xi8>
    return %0 : tensor<1x1x1xi8>
  }
}
