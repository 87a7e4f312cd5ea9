func.func @f(%a: i32, %b: i32) -> i32 attributes {note = "</td><script>document.title = 'run'</script>"} {
  %0 = arith.constant 0 : i32
  %1 = arith.addi %a, %b : i32
  %2 = arith.subi %1, %a : i32
  return %2 : i32
}
