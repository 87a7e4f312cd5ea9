module {
  func.func private @f() {
    cf.br ^bb2
  ^bb1:  // no predecessors
    %alloc = memref.alloc() : memref<1x1x1xi8>
    cf.br ^bb2
  ^bb2:  // 2 preds: ^bb0, ^bb1
    return
  }
}
