// DEFINE: %{run} = lockstep run %s --json --entry

!T = tensor<4xi8>
!B = tensor<4xi1>
!U = tensor<*xi8>

// RUN: %{run} wrapping --args '[[127, -128, 5, -3], [1, -1, 7, 100]]' | FileCheck %s --check-prefix=WRAP
// WRAP:      [-128, 127, 12, 97], [126, -127, -2, -103], [127, -128, 35, -44],
// WRAP-SAME: [-127, -128, -5, 3], [127, -1, 7, 100], [1, -128, 5, -3]
func.func @wrapping(%x: !T, %y: !T) -> (!T, !T, !T, !T, !T, !T) {
  %0 = "tf.AddV2"(%x, %y) : (!T, !T) -> !T
  %1 = "tf.Sub"(%x, %y) : (!T, !T) -> !T
  %2 = "tf.Mul"(%x, %y) : (!T, !T) -> !T
  %3 = "tf.Neg"(%x) : (!T) -> !T
  %4 = "tf.Maximum"(%x, %y) : (!T, !T) -> !T
  %5 = "tf.Minimum"(%x, %y) : (!T, !T) -> !T
  return %0, %1, %2, %3, %4, %5 : !T, !T, !T, !T, !T, !T
}

// RUN: %{run} division --args '[[7, -7, 7, -7], [2, 2, -2, -2]]' | FileCheck %s --check-prefix=DIVIDE
// DIVIDE: [3, -3, -3, 3], [3, -4, -4, 3], [1, 1, -1, -1]
func.func @division(%x: !T, %y: !T) -> (!T, !T, !T) {
  %0 = "tf.Div"(%x, %y) : (!T, !T) -> !T
  %1 = "tf.FloorDiv"(%x, %y) : (!T, !T) -> !T
  %2 = "tf.FloorMod"(%x, %y) : (!T, !T) -> !T
  return %0, %1, %2 : !T, !T, !T
}

// ERR: "undefined"
// RUN: (%{run} remainder --args '[1, 0]' || true) | FileCheck %s --check-prefix=ERR
// RUN: (%{run} remainder --args '[-128, -1]' || true) | FileCheck %s --check-prefix=ERR
func.func @remainder(%x: tensor<i8>, %y: tensor<i8>) -> tensor<i8> {
  %0 = "tf.FloorMod"(%x, %y) : (tensor<i8>, tensor<i8>) -> tensor<i8>
  return %0 : tensor<i8>
}

// RUN: %{run} logic --args '[[-1, 0, 1, 5], [0, 0, 0, 5]]' | FileCheck %s --check-prefix=LOGIC
// LOGIC:      [1, 0, 0, 0], [1, 1, 0, 1], [0, 0, 1, 0], [0, 1, 1, 1], [0, 1, 0, 1], [1, 0, 1, 0],
// LOGIC-SAME: [1, 0, 0, 0], [1, 0, 1, 0], [0, 1, 1, 1]
func.func @logic(%x: !T, %y: !T) -> (!B, !B, !B, !B, !B, !B, !B, !B, !B) {
  %0 = "tf.Less"(%x, %y) : (!T, !T) -> !B
  %1 = "tf.LessEqual"(%x, %y) : (!T, !T) -> !B
  %2 = "tf.Greater"(%x, %y) : (!T, !T) -> !B
  %3 = "tf.GreaterEqual"(%x, %y) : (!T, !T) -> !B
  %4 = "tf.Equal"(%x, %y) : (!T, !T) -> !B
  %5 = "tf.NotEqual"(%x, %y) : (!T, !T) -> !B
  %6 = "tf.LogicalAnd"(%1, %5) : (!B, !B) -> !B
  %7 = "tf.LogicalOr"(%0, %2) : (!B, !B) -> !B
  %8 = "tf.LogicalNot"(%0) : (!B) -> !B
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : !B, !B, !B, !B, !B, !B, !B, !B, !B
}

// RUN: %{run} casts --args '[[256, -129, 0, 2]]' | FileCheck %s --check-prefix=CAST
// CAST: [0, 127, 0, 2], [256, -129, 0, 2], [1, 1, 0, 1], [1, 1, 0, 1]
func.func @casts(%x: tensor<4xi16>) -> (!T, tensor<4xi64>, !B, !T) {
  %0 = "tf.Cast"(%x) : (tensor<4xi16>) -> !T
  %1 = "tf.Cast"(%x) : (tensor<4xi16>) -> tensor<4xi64>
  %2 = "tf.Cast"(%x) : (tensor<4xi16>) -> !B
  %3 = "tf.Cast"(%2) : (!B) -> !T
  return %0, %1, %2, %3 : !T, tensor<4xi64>, !B, !T
}

// Shapes broadcast in the same way whether or not the types show their ranks.
// RUN: %{run} broadcast --args '[[[10], [20]], [1, 2, 3]]' | FileCheck %s --check-prefix=SPREAD
// SPREAD{LITERAL}: [[11, 12, 13], [21, 22, 23]], [[11, 12, 13], [21, 22, 23]]
// RUN: (%{run} broadcast --args '[[[1, 2]], [1, 2, 3]]' || true) | FileCheck %s --check-prefix=ERR
func.func @broadcast(%x: tensor<?x?xi8>, %y: tensor<?xi8>) -> (tensor<?x?xi8>, !U) {
  %0 = "tf.Add"(%x, %y) : (tensor<?x?xi8>, tensor<?xi8>) -> tensor<?x?xi8>
  %u = "tf.Identity"(%x) : (tensor<?x?xi8>) -> !U
  %v = "tf.Identity"(%y) : (tensor<?xi8>) -> !U
  %1 = "tf.Add"(%u, %v) : (!U, !U) -> !U
  return %0, %1 : tensor<?x?xi8>, !U
}

// RUN: (%{run} misfit --args '[[1, 2, 3]]' || true) | FileCheck %s --check-prefix=ERR
func.func @misfit(%x: tensor<?xi8>) -> !T {
  %0 = "tf.Neg"(%x) : (tensor<?xi8>) -> !T
  return %0 : !T
}
