// Floats of at most 8 bits: ties, overflow and the sign of zero, by format.
// RUN: lockstep check %s -p canonicalize --entry folded | FileCheck %s --check-prefix=FOLDED
// RUN: lockstep run %s --entry rounded | FileCheck %s
// RUN: lockstep check %s -p 'arith-expand{include-f4e2m1}' --entry widened | FileCheck %s --check-prefix=FOLDED

// FOLDED: tested
func.func @folded() -> (vector<3xf8E5M2>, vector<3xf8E4M3FNUZ>) {
  %x = arith.constant dense<[-0.375, 0.0, 224.0]> : vector<3xf32>
  %a = arith.truncf %x : vector<3xf32> to vector<3xf8E5M2>
  %b = arith.truncf %x : vector<3xf32> to vector<3xf8E4M3FNUZ>
  return %a, %b : vector<3xf8E5M2>, vector<3xf8E4M3FNUZ>
}

// CHECK: [1.0, 1.5, 1.25, 57344.0, "-inf", "-0.0", "nan"]
// CHECK: [1.125, 1.375, 1.125, "nan", "nan", "-0.0", "nan"]
// CHECK: [1.0, 1.5, 1.0, 6.0, -6.0, "-0.0", "poison"]
func.func @rounded() -> (vector<7xf32>, vector<7xf32>, vector<7xf64>) {
  %x = arith.constant dense<[1.125, 1.375, 1.126, 61439.0, -61440.0, -1.0e-9, 0x7FC00000]> : vector<7xf32>
  %a = arith.truncf %x : vector<7xf32> to vector<7xf8E5M2>
  %b = arith.truncf %x : vector<7xf32> to vector<7xf8E4M3FN>
  %c = arith.truncf %x : vector<7xf32> to vector<7xf4E2M1FN>
  %wa = arith.extf %a : vector<7xf8E5M2> to vector<7xf32>
  %wb = arith.extf %b : vector<7xf8E4M3FN> to vector<7xf32>
  %wc = arith.extf %c : vector<7xf4E2M1FN> to vector<7xf64>
  return %wa, %wb, %wc : vector<7xf32>, vector<7xf32>, vector<7xf64>
}

func.func @widened(%bits: i4) -> f32 {
  %x = arith.bitcast %bits : i4 to f4E2M1FN
  %r = arith.extf %x : f4E2M1FN to f32
  return %r : f32
}
