// A program that races has outcomes that one schedule does not show, so
// agreement on that schedule is no proof.
// RUN: %exits 3 lockstep prove %s -p tfg-eliminate-passthrough-iter-args --timeout 120 \
// RUN:   | FileCheck %s
// CHECK: bounded: @f {{.*}} may race

!T = tensor<i32>
!V = tensor<!tf_type.resource<tensor<i32>>>
!C = !tf_type.control

tfg.func @f(%v: !V, %n: !T, %x: !T) {
  %r, %loop = ForRegion(%x) from %x to %n by %x {
  ^bb0(%i: !T, %a: !T, %it: !C, %at: !C):
    %write = AssignVariableOp(%v, %i) : !V, !T
    yield(%a) [%write] : !T
  } : (!T, !T, !T, !T) -> (!T)
  %reset = AssignVariableOp(%v, %x) : !V, !T
  return [%loop, %reset]
}
