// RUN: lockstep-opt %s --split-input-file --verify-diagnostics

tfg.func @f(%x: tensor<i32>, %p: tensor<i1>) {
  // expected-error @+1 {{operand #1 is data, but follows a token}}
  %t = "tfg.N"(%x.ctl, %x) : (!tf_type.control, tensor<i32>) -> !tf_type.control
  return
}

// -----

tfg.func @f(%x: tensor<i32>, %p: tensor<i1>) {
  // expected-error @+1 {{must have exactly one token result, but has 0}}
  %v = "tfg.N"() : () -> tensor<i32>
  return
}

// -----

tfg.func @f(%x: tensor<i32>, %p: tensor<i1>) {
  // expected-error @+1 {{must have exactly one token result, but has 2}}
  %t:2 = "tfg.N"() : () -> (!tf_type.control, !tf_type.control)
  return
}

// -----

tfg.func @f(%x: tensor<i32>, %p: tensor<i1>) {
  %c = User [%b]
  // expected-error @+1 {{depends on itself through a cycle}}
  %b = B [%b]
  return
}

// -----

tfg.func @f(%x: tensor<i32>, %p: tensor<i1>) {
  // expected-error @+1 {{depends on itself through a cycle}}
  %t = IfRegion %p then { yield [%t] } else { yield } : (tensor<i1>) -> ()
  return
}

// -----

tfg.func @f(%x: tensor<i32>, %p: tensor<i1>) {
  %t = IfRegion %p then {
    // expected-error @+1 {{depends on itself through a cycle}}
    %a = A [%a]
    yield
  } else { yield } : (tensor<i1>) -> ()
  return
}

// -----

tfg.func @f(%x: tensor<2xi32>) -> (tensor<3xi32>) {
  // expected-error @+1 {{returned value #0 of type 'tensor<2xi32>' is incompatible with function result}}
  return(%x) : tensor<2xi32>
}

// -----

tfg.func @f(%x: tensor<i32>) {
  // expected-error @+1 {{has 1 token(s) but 0 entries in 'control_ret_attrs'}}
  "tfg.return"(%x.ctl) {control_ret_attrs = []} : (!tf_type.control) -> ()
}

// -----

// expected-error @+1 {{each data argument must be followed by its token}}
"tfg.func"() ({
^bb0(%x: tensor<i32>):
  tfg.return
}) {sym_name = "f", function_type = (tensor<i32>) -> ()} : () -> ()

// -----

// expected-error @+1 {{body must end in 'tfg.return'}}
tfg.func @f() { yield }

// -----

func.func @f() {
  // expected-error @+1 {{must end a region of a tfg function or region op}}
  tfg.yield
}

// -----

tfg.func @f(%x: tensor<i32>, %p: tensor<i1>) {
  // expected-error @+1 {{body must take its data arguments, then one token for each}}
  %r, %t = ForRegion(%x) from %x to %x by %x {
  ^bb0(%i: tensor<i32>, %it: !tf_type.control, %a: tensor<i32>, %at: !tf_type.control):
    yield(%a) : tensor<i32>
  } : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> (tensor<i32>)
  return
}

// -----

tfg.func @f(%x: tensor<i32>, %p: tensor<i1>) {
  // expected-error @+1 {{body must first take the index, an i32 tensor}}
  %r, %t = ForRegion(%x) from %x to %x by %x {
  ^bb0(%i: tensor<i64>, %a: tensor<i32>, %it: !tf_type.control, %at: !tf_type.control):
    yield(%a) : tensor<i32>
  } : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> (tensor<i32>)
  return
}

// -----

tfg.func @f(%x: tensor<i32>, %p: tensor<i1>) {
  // expected-error @+1 {{has 0 yielded value(s) but 1 carried argument(s)}}
  %r, %t = ForRegion(%x) from %x to %x by %x {
  ^bb0(%i: tensor<i32>, %a: tensor<i32>, %it: !tf_type.control, %at: !tf_type.control):
    yield
  } : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> (tensor<i32>)
  return
}

// -----

tfg.func @f(%x: tensor<i32>, %p: tensor<i1>) {
  // expected-error @+1 {{is incompatible with result of type 'tensor<2xi32>'}}
  %r, %t = ForRegion(%x) from %x to %x by %x {
  ^bb0(%i: tensor<i32>, %a: tensor<i32>, %it: !tf_type.control, %at: !tf_type.control):
    yield(%a) : tensor<i32>
  } : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> (tensor<2xi32>)
  return
}

// -----

tfg.func @f(%x: tensor<i32>, %p: tensor<i1>) {
  // expected-error @+1 {{body has 2 data argument(s) but region attributes for 1}}
  %r, %t = ForRegion(%x) from %x to %x by %x {
  ^bb0(%i: tensor<i32>, %a: tensor<i32>, %it: !tf_type.control, %at: !tf_type.control):
    yield(%a) : tensor<i32>
  } {region_attrs = #tfg.region_attrs<{} [{}] [{}]>} : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> (tensor<i32>)
  return
}

// -----

tfg.func @f(%x: tensor<i32>, %p: tensor<i1>) {
  // expected-error @+1 {{region attributes must be dictionaries}}
  %t = N {a = #tfg.region_attrs<{} [1] []>}
  return
}

// -----

tfg.func @f(%x: tensor<i32>, %p: tensor<i1>) {
  // expected-error @+1 {{requires attribute 'parallel_iterations'}}
  %r, %t = WhileRegion(%x) {
  ^bb0(%a: tensor<i32>, %at: !tf_type.control):
    condition %p : tensor<i1> (%a) : tensor<i32>
  } do {
  ^bb0(%a: tensor<i32>, %at: !tf_type.control):
    yield(%a) : tensor<i32>
  }  : (tensor<i32>) -> (tensor<i32>)
  return
}

// -----

tfg.func @f(%x: tensor<i32>, %p: tensor<i1>) {
  // expected-error @+1 {{condition region must end in 'tfg.condition'}}
  %r, %t = WhileRegion(%x) {
  ^bb0(%a: tensor<i32>, %at: !tf_type.control):
    yield(%a) : tensor<i32>
  } do {
  ^bb0(%a: tensor<i32>, %at: !tf_type.control):
    yield(%a) : tensor<i32>
  } {parallel_iterations = 1} : (tensor<i32>) -> (tensor<i32>)
  return
}

// -----

tfg.func @f(%x: tensor<i32>, %p: tensor<i1>) {
  // expected-error @+1 {{has 0 forwarded value(s) but 1 body argument(s)}}
  %r, %t = WhileRegion(%x) {
  ^bb0(%a: tensor<i32>, %at: !tf_type.control):
    condition %p : tensor<i1>
  } do {
  ^bb0(%a: tensor<i32>, %at: !tf_type.control):
    yield(%a) : tensor<i32>
  } {parallel_iterations = 1} : (tensor<i32>) -> (tensor<i32>)
  return
}

// -----

tfg.func @f(%x: tensor<i32>, %p: tensor<i1>) {
  // expected-error @+1 {{yielded value #0 of type 'tensor<i1>' is incompatible with condition argument}}
  %r, %t = WhileRegion(%x) {
  ^bb0(%a: tensor<i32>, %at: !tf_type.control):
    condition %p : tensor<i1> (%a) : tensor<i32>
  } do {
  ^bb0(%a: tensor<i32>, %at: !tf_type.control):
    yield(%p) : tensor<i1>
  } {parallel_iterations = 1} : (tensor<i32>) -> (tensor<i32>)
  return
}

// -----

tfg.func @f(%x: tensor<i32>, %p: tensor<i1>) {
  // expected-error @+1 {{condition region has 1 result(s) but region attributes for 0}}
  %r, %t = WhileRegion(%x) {
  ^bb0(%a: tensor<i32>, %at: !tf_type.control):
    condition %p : tensor<i1> (%a) : tensor<i32>
  } do {
  ^bb0(%a: tensor<i32>, %at: !tf_type.control):
    yield(%a) : tensor<i32>
  } {parallel_iterations = 1, cond_region_attrs = #tfg.region_attrs<{} [{}] []>} : (tensor<i32>) -> (tensor<i32>)
  return
}

// -----

tfg.func @f(%x: tensor<i32>, %p: tensor<i1>) {
  // expected-error @+1 {{must have at least one branch}}
  %t = "tfg.CaseRegion"(%x) : (tensor<i32>) -> !tf_type.control
  return
}

// -----

tfg.func @f(%x: tensor<i32>, %p: tensor<i1>) {
  // expected-error @+1 {{has 1 branch(es) but 0 entries in 'branch_attrs'}}
  %t = CaseRegion %x { yield } {branch_attrs = []} : (tensor<i32>) -> ()
  return
}

// -----

func.func @f(%x: tensor<2xi32>) {
  // expected-error @+1 {{to the incompatible shape of}}
  %y = "tf.Cast"(%x) : (tensor<2xi32>) -> tensor<3xi8>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{value of type 'tensor<i8>' is incompatible}}
  %y = "tf.Const"() {value = dense<1> : tensor<i8>} : () -> tensor<i32>
  return
}

// -----

func.func @f(%x: tensor<2xi32>, %p: tensor<i1>) {
  // expected-error @+1 {{condition must first yield a tensor<i1>}}
  %r = "tf.WhileRegion"(%x) ({
  ^bb0(%a: tensor<?xi32>):
    "tf.Yield"(%a) : (tensor<?xi32>) -> ()
  }, {
  ^bb0(%a: tensor<?xi32>):
    "tf.Yield"(%a) : (tensor<?xi32>) -> ()
  }) {is_stateless = true} : (tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%x: tensor<2xi32>, %p: tensor<i1>) {
  // expected-error @+1 {{condition may forward only all its own arguments}}
  %r = "tf.WhileRegion"(%x) ({
  ^bb0(%a: tensor<?xi32>):
    "tf.Yield"(%p, %x) : (tensor<i1>, tensor<2xi32>) -> ()
  }, {
  ^bb0(%a: tensor<?xi32>):
    "tf.Yield"(%a) : (tensor<?xi32>) -> ()
  }) {is_stateless = true} : (tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%x: tensor<2xi32>, %p: tensor<i1>) {
  // expected-error @+1 {{input #0 of type 'tensor<2xi32>' is incompatible with result}}
  %r = "tf.WhileRegion"(%x) ({
  ^bb0(%a: tensor<?xi32>):
    "tf.Yield"(%p) : (tensor<i1>) -> ()
  }, {
  ^bb0(%a: tensor<?xi32>):
    "tf.Yield"(%a) : (tensor<?xi32>) -> ()
  }) {is_stateless = true} : (tensor<2xi32>) -> tensor<3xi32>
  return
}

// -----

// The same loop is valid if its shape may change.
func.func @f(%x: tensor<2xi32>, %p: tensor<i1>) {
  %r = "tf.WhileRegion"(%x) ({
  ^bb0(%a: tensor<?xi32>):
    "tf.Yield"(%p) : (tensor<i1>) -> ()
  }, {
  ^bb0(%a: tensor<?xi32>):
    "tf.Yield"(%a) : (tensor<?xi32>) -> ()
  }) {is_stateless = true, shape_invariant} : (tensor<2xi32>) -> tensor<3xi32>
  return
}
