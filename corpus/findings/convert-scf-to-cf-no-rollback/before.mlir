module {
  func.func @f(%arg0: index, %arg1: i8, %arg2: index, %arg3: index, %arg4: i8) {
    %0 = scf.parallel (%arg5) = (%arg3) to (%arg0) step (%arg2) init (%arg1) -> i8 {
      scf.reduce(%arg4 : i8) {
      ^bb0(%arg6: i8, %arg7: i8):
        scf.reduce.return %arg7 : i8
      }
    }
    return
  }
}
