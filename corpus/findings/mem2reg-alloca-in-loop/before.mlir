module {
  func.func @f(%arg0: index, %arg1: i8) {
    cf.br ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb1
    %alloca = memref.alloca() : memref<1xi8>
    %0 = memref.load %alloca[%arg0] : memref<1xi8>
    memref.store %arg1, %alloca[%arg0] : memref<1xi8>
    cf.br ^bb1
  }
}
