// The forms that the integer ops of `arith` and `index` share.

#ifndef LOCKSTEP_ORACLE_SEMANTICS_INTEGERS_H
#define LOCKSTEP_ORACLE_SEMANTICS_INTEGERS_H

#include "oracle/semantics/Scalar.h"
#include "oracle/semantics/Semantics.h"

namespace lockstep {

/// For an op whose meaning is `meaning(b, lhs, rhs)`.
template <typename OpT, typename F>
void addBinary(Semantics &semantics, F meaning) {
  semantics.addElementwise<OpT>([=](OpT op, Lowering &b) {
    auto [lhs, rhs] = b.operands<2>(op);
    return std::invoke(meaning, b, lhs, rhs);
  });
}

template <typename OpT>
void addBinary(Semantics &semantics, core::Op code) {
  addBinary<OpT>(semantics, [=](Lowering &b, Val lhs, Val rhs) {
    return b.binary(code, lhs, rhs);
  });
}

template <typename OpT>
void addBinary(Semantics &semantics, Division kind) {
  addBinary<OpT>(semantics, [=](Lowering &b, Val lhs, Val rhs) {
    return divide(b, kind, lhs, rhs);
  });
}

template <typename OpT>
void addResize(Semantics &semantics, bool isSigned) {
  semantics.addElementwise<OpT>([=](OpT op, Lowering &b) {
    return b.resize(b.get(op->getOperand(0)), b.resultType(op), isSigned);
  });
}

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_SEMANTICS_INTEGERS_H
