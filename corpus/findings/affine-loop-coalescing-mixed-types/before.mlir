module {
  func.func @f(%arg0: i8, %arg1: i8, %arg2: index, %arg3: i8, %arg4: index, %arg5: index) {
    scf.for %arg6 = %arg0 to %arg3 step %arg1  : i8 {
      scf.for %arg7 = %arg4 to %arg5 step %arg2 {
      }
    }
    return
  }
}
