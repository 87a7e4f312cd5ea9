// The user's own programs reach a fault that no generated one does.

// RUN: rm -rf %t && mkdir -p "%t/my tests" && sed 's/$/\r/' %s > "%t/my tests/é.mlir"
// DEFINE: %{own} = %fuzz %unruly -p 'unruly{does=miscompile on=mine.minus}' --runs 60
// RUN: %exits 3 %{own} --out %t/blind
// RUN: %exits 1 %{own} --out %t/out --from "%t/my tests" | FileCheck %s
// CHECK: miscompile in unruly
// RUN: grep -q mine.minus %t/out/findings/*/before.mlir

func.func @minus(%a: i32, %b: i32) -> i32 {
  %0 = "mine.minus"(%a, %b) : (i32, i32) -> i32
  return %0 : i32
}

// -----

This chunk does not parse, and is left out.
