// REQUIRES: mlir-opt-19
// Ops whose generic form has changed since, with the value that they must give.
// RUN: lockstep run %s --opt mlir-opt-19 --args '[[-3], [[1, 2], [3, 4]], 2]' --json | tr -d ' ' \
// RUN:   | grep -F '"results":[2,[[10,14],[14,20]],[[3,4],[5,6]],[[1,4],[9,16]],[2,0]]'
// RUN: lockstep check %s --opt mlir-opt-19 -p linalg-generalize-named-ops | grep tested:
!matrix = tensor<2x2xi32>
func.func @f(%m: memref<1xi32>, %a: !matrix, %x: i32) -> (i32, !matrix, !matrix, !matrix, vector<2xi32>) {
  %c0 = arith.constant 0 : index
  %old = memref.atomic_rmw maxs %x, %m[%c0] : (i32, memref<1xi32>) -> i32
  %most = memref.load %m[%c0] : memref<1xi32>
  %zeros = arith.constant dense<0> : !matrix
  %product = linalg.matmul_transpose_a ins(%a, %a : !matrix, !matrix) outs(%zeros : !matrix) -> !matrix
  %sum = linalg.elemwise_binary {fun = #linalg.binary_fn<add>} ins(%a, %x : !matrix, i32) outs(%zeros : !matrix) -> !matrix
  %squares = linalg.map {arith.muli} ins(%a, %a : !matrix, !matrix) outs(%zeros : !matrix)
  %mask = vector.constant_mask [1] : vector<2xi1>
  %twice = vector.splat %x : vector<2xi32>
  %none = arith.constant dense<0> : vector<2xi32>
  %first = arith.select %mask, %twice, %none : vector<2xi1>, vector<2xi32>
  return %most, %product, %sum, %squares, %first : i32, !matrix, !matrix, !matrix, vector<2xi32>
}
