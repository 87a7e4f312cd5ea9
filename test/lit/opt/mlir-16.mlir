// REQUIRES: mlir-opt-16
// Ops whose generic form has changed since, with the value that they must give.
// RUN: lockstep run %s --opt mlir-opt-16 --args '[[1, 5, 3, 4], 2]' --json | tr -d ' ' \
// RUN:   | grep -F '"results":[13,7,[4,3,5,1],[1,2,3,4],[5,1],"nan"]'
// RUN: lockstep check %s --opt mlir-opt-16 -p lower-affine,canonicalize | grep tested:
func.func @f(%m: memref<4xi32>, %x: i32) -> (i32, i32, tensor<4xi32>, vector<4xi32>, vector<2xi32>, f32) {
  %zero = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %sum = scf.parallel (%i) = (%c0) to (%c4) step (%c1) init (%zero) -> i32 {
    %v = memref.load %m[%i] : memref<4xi32>
    scf.reduce(%v) : i32 {
    ^bb0(%a: i32, %b: i32):
      %c = arith.addi %a, %b : i32
      scf.reduce.return %c : i32
    }
  }
  %union = affine.parallel (%i) = (0) to (4) reduce ("ori") -> i32 {
    %v = affine.load %m[%i] : memref<4xi32>
    affine.yield %v : i32
  }
  %empty = tensor.empty() : tensor<4xi32>
  %reversed = affine.for %i = 0 to 4 iter_args(%t = %empty) -> tensor<4xi32> {
    %v = affine.load %m[3 - %i] : memref<4xi32>
    %next = tensor.insert %v into %t[%i] : tensor<4xi32>
    affine.yield %next : tensor<4xi32>
  }
  %all = vector.transfer_read %m[%c0], %zero : memref<4xi32>, vector<4xi32>
  %one = vector.extract %all[0] : vector<4xi32>
  %changed = vector.insertelement %x, %all[%one : i32] : vector<4xi32>
  %pair = vector.shuffle %all, %all [1, 4] : vector<4xi32>, vector<4xi32>
  %nan = arith.constant 0x7FC00000 : f32
  %two = arith.sitofp %x : i32 to f32
  %max = arith.maxf %nan, %two : f32
  return %sum, %union, %reversed, %changed, %pair, %max : i32, i32, tensor<4xi32>, vector<4xi32>, vector<2xi32>, f32
}
