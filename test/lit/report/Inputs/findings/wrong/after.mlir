func.func @f(%a: i32, %b: i32) -> i32 attributes {note = "</td><script>document.title = 'run'</script>"} {
  %0 = arith.addi %a, %b : i32
  %1 = arith.subi %0, %b : i32
  return %1 : i32
}
