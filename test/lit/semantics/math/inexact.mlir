// A close result passes, and a distant one does not.
// RUN: %twins

func.func @tan(%x: i4) -> f64 {
  %angle = arith.sitofp %x : i4 to f64
  %sin, %cos = math.sincos %angle : f64
  %r = math.tan %angle : f64
  // SAME: %r = arith.divf %sin, %cos : f64
  // WRONG: %r = arith.divf %cos, %sin : f64
  return %r : f64
}

func.func @exp2(%x: i4) -> f32 {
  %power = arith.sitofp %x : i4 to f32
  %two = arith.constant 2.0 : f32
  %r = math.exp2 %power : f32
  // SAME: %r = math.powf %two, %power : f32
  // WRONG: %r = math.exp %power : f32
  return %r : f32
}

func.func @log1p(%x: i4) -> f32 {
  %a = arith.uitofp %x : i4 to f32
  %one = arith.constant 1.0 : f32
  %next = arith.addf %a, %one : f32
  %r = math.log1p %a : f32
  // SAME: %r = math.log %next : f32
  // WRONG: %r = math.log2 %next : f32
  return %r : f32
}
