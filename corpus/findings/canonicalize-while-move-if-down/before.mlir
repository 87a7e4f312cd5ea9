module {
  func.func @f(%arg0: i8, %arg1: i8, %arg2: i8, %arg3: i8, %arg4: i1, %arg5: i8) -> i8 {
    %0:3 = scf.while (%arg6 = %arg1, %arg7 = %arg2) : (i8, i8) -> (i8, i8, i8) {
      %1 = arith.cmpi eq, %arg6, %arg0 : i8
      %2:3 = scf.if %1 -> (i8, i8, i8) {
        %3 = arith.extsi %arg4 : i1 to i8
        scf.yield %3, %3, %arg3 : i8, i8, i8
      } else {
        scf.yield %arg3, %arg3, %arg7 : i8, i8, i8
      }
      scf.condition(%1) %2#0, %2#1, %2#2 : i8, i8, i8
    } do {
    ^bb0(%arg6: i8, %arg7: i8, %arg8: i8):
      scf.yield %arg5, %arg7 : i8, i8
    }
    return %0#2 : i8
  }
}
