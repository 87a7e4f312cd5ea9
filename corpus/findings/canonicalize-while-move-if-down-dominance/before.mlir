module {
  func.func @f(%arg0: i1, %arg1: i8, %arg2: i8, %arg3: i8, %arg4: i8) -> i8 {
    %0:2 = scf.while (%arg5 = %arg2, %arg6 = %arg3) : (i8, i8) -> (i8, i8) {
      %1 = scf.if %arg0 -> (i8) {
        scf.yield %arg6 : i8
      } else {
        scf.yield %arg1 : i8
      }
      scf.condition(%arg0) %arg5, %1 : i8, i8
    } do {
    ^bb0(%arg5: i8, %arg6: i8):
      scf.yield %arg6, %arg4 : i8, i8
    }
    return %0#0 : i8
  }
}
