// Where no proof is possible, the verdict says so.

// RUN: sed 's/dense<1>/dense<2>/' %s > %t.mlir
// RUN: %exits 1 lockstep prove %s --after %t.mlir --timeout 300 | FileCheck %s

// Both programs would start from the same memory in a proof, but not in their
// first call; and here only one argument in 2^32 is defined.
// CHECK: miscompile: result 0 of @initial_value differs
memref.global "private" @cell : memref<i32> = dense<1>
func.func @initial_value(%x: i32) -> i32 {
  %factor = arith.constant 987654321 : i32
  %key = arith.constant 77771 : i32
  %product = arith.muli %x, %factor : i32
  %matches = arith.cmpi eq, %product, %key : i32
  %divisor = arith.extui %matches : i1 to i32
  %traps = arith.divui %x, %divisor : i32
  %cell = memref.get_global @cell : memref<i32>
  %value = memref.load %cell[] : memref<i32>
  return %value : i32
}

// This differs only after 2^40 iterations, which no run reaches.
// CHECK: bounded: @too_deep: no proof: result 0 may differ; no difference in runs of up to 7 iterations
func.func @too_deep(%n: i64) -> i64 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c40 = arith.constant 40 : i64
  %factors = arith.constant dense<1> : vector<1xi64>
  %factor = vector.extract %factors[0] : i64 from vector<1xi64>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %c0) -> i64 : i64 {
    %high = arith.shrui %i, %c40 : i64
    %scaled = arith.muli %high, %factor : i64
    %next = arith.addi %sum, %scaled : i64
    scf.yield %next : i64
  }
  return %r : i64
}

// The two agree on every input that a run can finish, but recursion has no
// proof.
// CHECK: {{bounded|unknown}}: @recursive: no proof: calls are recursive
func.func @recursive(%n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %unused = arith.constant dense<1> : vector<1xi32>
  %done = arith.cmpi sle, %n, %c0 : i32
  %r = scf.if %done -> i32 {
    scf.yield %c0 : i32
  } else {
    %less = arith.subi %n, %c1 : i32
    %rest = func.call @recursive(%less) : (i32) -> i32
    %sum = arith.addi %rest, %n : i32
    scf.yield %sum : i32
  }
  return %r : i32
}
