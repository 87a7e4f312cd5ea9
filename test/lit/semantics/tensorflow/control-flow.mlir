// DEFINE: %{run} = lockstep run %s --json --entry

!T = tensor<i32>
!B = tensor<i1>
!C = !tf_type.control

// RUN: (%{run} count --args '[1, 8, 3]'; %{run} count --args '[8, 1, -3]'; \
// RUN:  %{run} count --args '[4, 4, 0]'; %{run} count --args '[1, 8, 0]'; \
// RUN:  %{run} count --args '[1, 8, -1]'; \
// RUN:  %{run} count --args '[2147483646, 2147483647, 2]'; true) | FileCheck %s --check-prefix=FOR
// FOR:         [13]
// FOR-NEXT:    [23]
// FOR-NEXT:    [4]
// FOR-COUNT-3: "undefined"
tfg.func @count(%lo: !T, %hi: !T, %step: !T) -> (!T) {
  %r, %t = ForRegion(%lo) from %lo to %hi by %step {
  ^bb0(%i: !T, %a: !T, %it: !C, %at: !C):
    %s, %u = AddV2(%a, %i) : (!T, !T) -> (!T)
    yield(%s) : !T
  } : (!T, !T, !T, !T) -> (!T)
  return(%r) : !T
}

// The results are what the condition forwards, not what it was given.
// RUN: (%{run} forward --args '[0, 5]'; %{run} forward --args '[3, 0]') | FileCheck %s --check-prefix=WHILE
// WHILE:      [6]
// WHILE-NEXT: [4]
tfg.func @forward(%n: !T, %x: !T) -> (!T) {
  %r, %t = WhileRegion(%x) {
  ^bb0(%a: !T, %at: !C):
    %go, %t1 = Less(%a, %n) : (!T, !T) -> (!B)
    %next, %t2 = AddV2(%a, %one) : (!T, !T) -> (!T)
    condition %go : !B (%next) : !T
  } do {
  ^bb0(%b: !T, %bt: !C):
    yield(%b) : !T
  } {parallel_iterations = 1} : (!T) -> (!T)
  %one, %t0 = Const {value = dense<1> : !T} : () -> (!T)
  return(%r) : !T
}

// RUN: (%{run} choose --args '[0, 10, 20, 30]'; %{run} choose --args '[1, 10, 20, 30]'; \
// RUN:  %{run} choose --args '[-1, 10, 20, 30]'; %{run} choose --args '[7, 10, 20, 30]') \
// RUN:  | FileCheck %s --check-prefix=CASE
// CASE:         [10]
// CASE-NEXT:    [20]
// CASE-COUNT-2: [30]
tfg.func @choose(%k: !T, %x: !T, %y: !T, %z: !T) -> (!T) {
  %r, %t = CaseRegion %k { yield(%x) : !T }, { yield(%y) : !T }, { yield(%z) : !T } : (!T) -> !T
  return(%r) : !T
}

// An op that the terminator does not wait for does not run, so it cannot err.
// RUN: %{run} unneeded --args '[0]' | FileCheck %s --check-prefix=UNNEEDED
// UNNEEDED: "ok"
tfg.func @unneeded(%x: !T) -> (!T) {
  %q, %t = Div(%x, %x) : (!T, !T) -> (!T)
  return(%x) : !T
}

// RUN: (%{run} doubling --args '[3, 20]'; %{run} doubling --args '[30, 20]') | FileCheck %s --check-prefix=TF
// TF:      [24]
// TF-NEXT: [30]
func.func @doubling(%x: !T, %n: !T) -> !T {
  %r = "tf.WhileRegion"(%x) ({
  ^bb0(%a: !T):
    %go = "tf.Less"(%a, %n) : (!T, !T) -> !B
    "tf.Yield"(%go) : (!B) -> ()
  }, {
  ^bb0(%b: tensor<*xi32>):
    %twice = "tf.AddV2"(%b, %b) : (tensor<*xi32>, tensor<*xi32>) -> tensor<*xi32>
    "tf.Yield"(%twice) : (tensor<*xi32>) -> ()
  }) {is_stateless = true} : (!T) -> !T
  return %r : !T
}
