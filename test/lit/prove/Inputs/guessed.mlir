func.func @f(%n: i32, %stride: i32, %seed: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c4 = arith.constant 4 : i32
  %c31 = arith.constant 31 : i32
  %r:2 = scf.for %k = %c0 to %n step %c1 iter_args(%h = %seed, %offset = %c0) -> (i32, i32) : i32 {
    %scaled = arith.muli %h, %c31 : i32
    %next = arith.xori %scaled, %offset : i32
    %further = arith.addi %offset, %c4 : i32
    scf.yield %next, %further : i32, i32
  }
  return %r#0 : i32
}
