// RUN: %twins

func.func @signed_zero(%x: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %r = arith.subf %x, %zero : f32
  // SAME: %r = arith.addf %x, %minus : f32
  // WRONG: %r = arith.addf %x, %zero : f32
  return %r : f32
}

func.func @negf(%x: f16) -> f16 {
  %zero = arith.constant 0.0 : f16
  %minus = arith.constant -1.0 : f16
  %r = arith.negf %x : f16
  // SAME: %r = arith.mulf %x, %minus : f16
  // WRONG: %r = arith.subf %zero, %x : f16
  return %r : f16
}

func.func @divf(%x: f64) -> (f64, f64) {
  %c4 = arith.constant 4.0 : f64
  %quarter = arith.constant 0.25 : f64
  %c10 = arith.constant 10.0 : f64
  %tenth = arith.constant 0.1 : f64
  %r = arith.divf %x, %c4 : f64
  // SAME: %r = arith.mulf %x, %quarter : f64
  %s = arith.divf %x, %c10 : f64
  // WRONG: %s = arith.mulf %x, %tenth : f64
  return %r, %s : f64, f64
}

func.func @remf_has_the_sign_of_the_dividend(%x: f32, %y: f32) -> f32 {
  %negated = arith.negf %y : f32
  %r = arith.remf %x, %y : f32
  // SAME: %r = arith.remf %x, %negated : f32
  // WRONG: %t = arith.remf %x, %y : f32
  // WRONG: %r = math.copysign %t, %y : f32
  return %r : f32
}

func.func @cmpf(%x: bf16, %y: bf16) -> i1 {
  %true = arith.constant true
  %less = arith.cmpf olt, %x, %y : bf16
  %r = arith.xori %less, %true : i1
  // SAME: %r = arith.cmpf uge, %x, %y : bf16
  // WRONG: %r = arith.cmpf oge, %x, %y : bf16
  return %r : i1
}

func.func @maximumf_keeps_nan(%x: f32, %y: f32) -> f32 {
  %r = arith.maximumf %x, %y : f32
  // SAME: %r = arith.maximumf %y, %x : f32
  // WRONG: %r = arith.maxnumf %x, %y : f32
  return %r : f32
}

func.func @minnumf_gives_either_zero(%x: f32, %y: f32) -> f32 {
  %r = arith.minnumf %x, %y : f32
  // SAME: %r = arith.minnumf %y, %x : f32
  // WRONG: %r = arith.minimumf %x, %y : f32
  return %r : f32
}

func.func @rounding_mode(%x: f64) -> f32 {
  %r = arith.truncf %x : f64 to f32
  // SAME: %r = arith.truncf %x to_nearest_even : f64 to f32
  // WRONG: %r = arith.truncf %x toward_zero : f64 to f32
  return %r : f32
}

func.func @conversions(%x: i32) -> i32 {
  %double = arith.sitofp %x : i32 to f64
  %single = arith.sitofp %x : i32 to f32
  %r = arith.bitcast %x : i32 to i32
  // SAME: %r = arith.fptosi %double : f64 to i32
  // WRONG: %r = arith.fptosi %single : f32 to i32
  return %r : i32
}

func.func @nnan(%x: i8, %y: f32) -> (f32, f32) {
  %a = arith.uitofp %x : i8 to f32
  %r = arith.addf %a, %a : f32
  // SAME: %r = arith.addf %a, %a fastmath<nnan,ninf> : f32
  %s = arith.addf %y, %y : f32
  // WRONG: %s = arith.addf %y, %y fastmath<nnan> : f32
  return %r, %s : f32, f32
}

func.func @reassoc(%x: f32, %y: f32, %z: f32) -> f32 {
  %xy = arith.addf %x, %y fastmath<reassoc> : f32
  %yz = arith.addf %y, %z fastmath<reassoc> : f32
  %r = arith.addf %xy, %z fastmath<reassoc> : f32
  // SAME: %r = arith.addf %x, %yz fastmath<reassoc> : f32
  // WRONG: %r = arith.subf %x, %yz fastmath<reassoc> : f32
  return %r : f32
}
