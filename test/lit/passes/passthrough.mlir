// RUN: lockstep-opt %s --tfg-eliminate-passthrough-iter-args -o %t
// RUN: FileCheck %s < %t
// RUN: lockstep-opt %t --tfg-eliminate-passthrough-iter-args | diff - %t

!T = tensor<i32>
!U = tensor<*xi32>
!C = !tf_type.control

// CHECK-LABEL: @condition_changes_the_value
// CHECK: StatefulWhileRegion(%x) {
tfg.func @condition_changes_the_value(%x: !T {tfg.name = "x"}, %p: tensor<i1>) -> (!T) {
  %r:2, %t = StatefulWhileRegion(%x, %x) {
  ^bb0(%a: !T, %b: !T, %at: !C, %bt: !C):
    %n, %nt = Neg(%a) : (!T) -> (!T)
    condition %p : tensor<i1> (%n, %b) : !T, !T
  } do {
  ^bb0(%a: !T, %b: !T, %at: !C, %bt: !C):
    yield(%a, %b) : !T, !T
  } {parallel_iterations = 1} : (!T, !T) -> (!T, !T)
  return(%r#0) : !T
}

// Each edge is restored once, and a return keeps the attributes of its tokens.
// CHECK-LABEL: @ordering
// CHECK: %[[V:.*]], %[[READ:.*]] = Read
// CHECK: %[[LOOP:.*]] = ForRegion [%[[READ]]] from
// CHECK:   yield [%[[READ]]]{{$}}
// CHECK: %[[USE:.*]] = Use(%[[V]], %[[V]]) [%[[LOOP]]] :
// CHECK: return(%[[V]]) [%[[USE]] {tfg.name = "use"}, %[[LOOP]]] :
tfg.func @ordering(%n: !T) -> (!T) {
  %v, %read = Read : () -> (!T)
  %r:2, %t = ForRegion(%v, %v) from %n to %n by %n {
  ^bb0(%i: !T, %a: !T, %b: !T, %it: !C, %at: !C, %bt: !C):
    yield(%a, %b) [%at, %bt] : !T, !T
  } : (!T, !T, !T, !T, !T) -> (!T, !T)
  %use = Use(%r#0, %r#1) [%t] : !T, !T
  return(%r#0) [%use {tfg.name = "use"}] : !T
}

// The slots that stay: swapped, of another type, without a token, and with a
// user that takes none.
// CHECK-LABEL: @kept
// CHECK: %ForRegion:6, %ctl = ForRegion(%x, %x, %x, %x, %cst, %x)
tfg.func @kept(%x: !T {tfg.name = "x"}) -> (!T) {
  %k = arith.constant dense<9> : !T
  %r:6, %t = ForRegion(%x, %x, %x, %x, %k, %x) from %x to %x by %x {
  ^bb0(%i: !T, %a: !T, %b: !T, %c: !U, %d: !T, %e: !T, %f: !T,
       %it: !C, %at: !C, %bt: !C, %ct: !C, %dt: !C, %et: !C, %ft: !C):
    yield(%b, %a, %c, %d, %e, %f) : !T, !T, !U, !T, !T, !T
  } : (!T, !T, !T, !T, !T, !T, !T, !T, !T) -> (!T, !T, !T, !U, !T, !T)
  %s = arith.addi %r#5, %x : !T
  return(%s) : !T
}

// CHECK-LABEL: @attributes
// CHECK: } {_note = 1 : i64, _output_shapes = [#tf_type.shape<*>],
// CHECK-SAME: body_attrs = {tf.kept},
// CHECK-SAME: region_attrs = #tfg.region_attrs<{tf.r} [{tf.i}, {tf.b}] [{tf.y}]>}
tfg.func @attributes(%x: !T) {
  %r:2, %t = ForRegion(%x, %x) from %x to %x by %x {
  ^bb0(%i: !T, %a: !T, %b: !T, %it: !C, %at: !C, %bt: !C):
    yield(%a, %i) : !T, !T
  } {_note = 1, _output_shapes = [#tf_type.shape<>, #tf_type.shape<*>], body_attrs = {tf.kept},
     region_attrs = #tfg.region_attrs<{tf.r} [{tf.i}, {tf.a}, {tf.b}] [{tf.x}, {tf.y}]>}
  : (!T, !T, !T, !T, !T) -> (!T, !T)
  return [%t]
}

// The outer slot passes through only once the inner one is gone.
// CHECK-LABEL: @nested
// CHECK: %[[OUTER:.*]] = ForRegion from
// CHECK:   %[[INNER:.*]] = ForRegion from
// CHECK:   yield [%[[INNER]]]{{$}}
// CHECK: return(%x) [%[[OUTER]]]
tfg.func @nested(%x: !T {tfg.name = "x"}) -> (!T) {
  %r, %t = ForRegion(%x) from %x to %x by %x {
  ^bb0(%i: !T, %a: !T, %it: !C, %at: !C):
    %s, %u = ForRegion(%a) from %x to %x by %x {
    ^bb0(%j: !T, %b: !T, %jt: !C, %bt: !C):
      yield(%b) : !T
    } : (!T, !T, !T, !T) -> (!T)
    yield(%s) : !T
  } : (!T, !T, !T, !T) -> (!T)
  return(%r) : !T
}

// An argument of a func.func has no token.
// CHECK-LABEL: @in_another_function
// CHECK: tfg.ForRegion(%arg0) [%ctl] from
func.func @in_another_function(%x: !T, %y: !T) {
  %v, %vt = tfg.Read : () -> (!T)
  %r:2, %t = tfg.ForRegion(%x, %v) from %x to %x by %x {
  ^bb0(%i: !T, %a: !T, %b: !T, %it: !C, %at: !C, %bt: !C):
    yield(%a, %b) : !T, !T
  } : (!T, !T, !T, !T, !T) -> (!T, !T)
  return
}
