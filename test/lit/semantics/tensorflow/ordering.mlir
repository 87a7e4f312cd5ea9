// RUN: %twins
// Each wrong twin has lost an edge, although its text is in the same order.

!T = tensor<i32>
!V = tensor<!tf_type.resource<tensor<i32>>>
!C = !tf_type.control

tfg.func @read_then_write(%v: !V, %x: !T) -> (!T) {
  %old, %read = ReadVariableOp(%v) : (!V) -> (!T)
  %write = AssignVariableOp(%v, %x) [%read] : !V, !T
  // SAME: %between = NoOp [%read]
  // SAME: %write = AssignVariableOp(%v, %x) [%between] : !V, !T
  // WRONG: %write = AssignVariableOp(%v, %x) : !V, !T
  return(%old) [%write] : !T
}

tfg.func @distinct_variables(%v: !V, %w: !V, %x: !T) {
  %first = AssignVariableOp(%v, %x) : !V, !T
  %second = AssignAddVariableOp(%w, %x) [%first] : !V, !T
  // SAME: %second = AssignAddVariableOp(%w, %x) : !V, !T
  return [%first, %second]
  // WRONG: return [%first]
}

tfg.func @write_in_a_loop(%v: !V, %n: !T, %one: !T) -> (!T) {
  %loop = ForRegion from %one to %n by %one {
  ^bb0(%i: !T, %it: !C):
    %write = AssignVariableOp(%v, %i) : !V, !T
    yield [%write]
  } : (!T, !T, !T)
  %last, %read = ReadVariableOp(%v) [%loop] : (!V) -> (!T)
  // SAME: %last, %read = ReadVariableOp(%v) [%loop, %v.ctl] : (!V) -> (!T)
  // WRONG: %last, %read = ReadVariableOp(%v) : (!V) -> (!T)
  return(%last) [%loop] : !T
}

// An op waits for all that its regions capture.
tfg.func @capture(%v: !V, %p: tensor<i1>, %x: !T) -> (!T) {
  %old, %read = ReadVariableOp(%v) : (!V) -> (!T)
  %branch = IfRegion %p then {
    %write = AssignVariableOp(%v, %x) : !V, !T
    yield [%write]
  } else {
    yield [%read]
    // SAME: %unneeded, %t = Neg(%old) : (!T) -> (!T)
    // SAME: yield
    // WRONG: yield
  } : (tensor<i1>) -> ()
  return(%old) [%branch] : !T
}

tfg.func @nodes_without_semantics(%x: !T) {
  %first = Open(%x) : !T
  %second = Shut(%x) [%first] : !T
  // SAME: %second = Shut(%x) [%first, %x.ctl] : !T
  // WRONG: %second = Shut(%x) : !T
  return [%first, %second]
}
