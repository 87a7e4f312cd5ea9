// An error that is allowed stays so when later ops blow it up.
// RUN: %exits 3 lockstep check %s -p math-expand-ops --inputs 4096 --json | FileCheck %s

// CHECK: "function":"flushed"{{.*}}"verdict":"tested"
func.func @flushed(%flag: i1) -> f16 {
  %least = arith.constant 6.0e-8 : f16
  %one = arith.constant 1.0 : f16
  %tiny = arith.select %flag, %least, %one : f16
  %infinity = arith.constant 0xFC00 : f16
  %s = math.sinh %tiny : f16
  %signed = arith.mulf %s, %infinity : f16
  %r = arith.mulf %signed, %signed : f16
  return %r : f16
}

// CHECK: "function":"near_a_pole"{{.*}}"verdict":"tested"
func.func @near_a_pole(%flag: i1) -> f16 {
  %x = arith.uitofp %flag : i1 to f16
  %a = math.tan %x : f16
  %b = math.tan %a : f16
  %c = math.tan %b : f16
  return %c : f16
}

// CHECK: "function":"beside_an_unfused_sum"{{.*}}"verdict":"conditional"
func.func @beside_an_unfused_sum(%x: f32, %flag: i1) -> (f32, f32) {
  %y = arith.constant 2.48949933 : f32
  %z = arith.constant 0.3 : f32
  %u = arith.select %flag, %y, %z : f32
  %sum = math.fma %x, %u, %u : f32
  %t = math.tanh %u : f32
  return %sum, %t : f32, f32
}
