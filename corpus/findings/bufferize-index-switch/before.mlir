module {
  func.func @f(%arg0: index, %arg1: index, %arg2: i8) {
    %cst = arith.constant dense<0> : tensor<1xi8>
    %0 = scf.index_switch %arg0 -> tensor<1xi8> 
    default {
      scf.yield %cst : tensor<1xi8>
    }
    %inserted = tensor.insert %arg2 into %0[%arg1] : tensor<1xi8>
    return
  }
}
