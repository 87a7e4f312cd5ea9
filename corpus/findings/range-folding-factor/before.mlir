module {
  func.func @f(%arg0: i8, %arg1: i8, %arg2: i8, %arg3: i8) {
    scf.for %arg4 = %arg2 to %arg1 step %arg3  : i8 {
      %0 = arith.muli %arg4, %arg0 : i8
    }
    return
  }
}
