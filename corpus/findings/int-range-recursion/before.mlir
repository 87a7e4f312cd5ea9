module {
  func.func @f(%arg0: i8) {
    %c3 = arith.constant 3 : index
    call @recursive1(%c3, %arg0, %arg0) : (index, i8, i8) -> ()
    return
  }
  func.func private @recursive1(%arg0: index, %arg1: i8, %arg2: i8) {
    %c1 = arith.constant 1 : index
    %0 = arith.addi %arg0, %c1 : index
    call @recursive1(%0, %arg2, %arg1) : (index, i8, i8) -> ()
    return
  }
}
