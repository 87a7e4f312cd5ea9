// Scalar operations that several dialects share.

#include "oracle/semantics/Scalar.h"

#include "oracle/core/Evaluate.h"

#include <cmath>

using namespace mlir;

namespace lockstep {

using core::Op;

Val divide(Lowering &b, Division kind, Val lhs, Val rhs) {
  b.require(rhs != 0, "division by zero");
  if (kind >= Division::Signed && rhs.asConstant().value_or(-1) == -1)
    b.require(rhs != -1 || !lhs.isSignedMin(), "signed division overflows");
  switch (kind) {
  case Division::Unsigned:
    return b.udiv(lhs, rhs);
  case Division::UnsignedCeil:
    return b.udiv(lhs, rhs) +
           b.resize(b.urem(lhs, rhs) != 0, lhs.type(), false);
  case Division::UnsignedRemainder:
    return b.urem(lhs, rhs);
  case Division::Signed:
    return b.sdiv(lhs, rhs);
  case Division::SignedCeil:
    return b.ceilDiv(lhs, rhs);
  case Division::SignedFloor:
    return b.floorDiv(lhs, rhs);
  case Division::SignedRemainder:
    return b.srem(lhs, rhs);
  }
  llvm_unreachable("unknown division");
}

Val shift(Lowering &b, Op op, Val value, Val amount) {
  return b.poisonIf(b.ult(amount.like(value.type().width - 1), amount),
                    b.binary(op, value, amount));
}

Val compare(Lowering &b, arith::CmpIPredicate predicate, Val lhs, Val rhs) {
  using enum arith::CmpIPredicate;
  switch (predicate) {
  case eq:
    return lhs == rhs;
  case ne:
    return lhs != rhs;
  case slt:
    return lhs < rhs;
  case sle:
    return lhs <= rhs;
  case sgt:
    return lhs > rhs;
  case sge:
    return lhs >= rhs;
  case ult:
    return b.ult(lhs, rhs);
  case ule:
    return b.ule(lhs, rhs);
  case ugt:
    return b.ult(rhs, lhs);
  case uge:
    return b.ule(rhs, lhs);
  }
  llvm_unreachable("unknown predicate");
}

static Val getBits(Lowering &b, Val value) {
  return b.emit(Op::Bitcast, core::Type::integer(value.type().width), value, 0,
                core::unusedIfNaN);
}

/// A NaN wins or loses; of two zeros, -0.0 is the smaller, or either will do.
static Val pickExtreme(Lowering &b, bool isMaximum, bool nanWins, Val lhs,
                       Val rhs) {
  Val ordered = b.select(
      b.fcmp(isMaximum ? core::Greater : core::Less, lhs, rhs), lhs, rhs);
  Val areEqual = b.fcmp(core::Equal, lhs, rhs);
  Val tie;
  if (nanWins) {
    Val isNegative = getBits(b, lhs) < 0;
    tie = isMaximum ? b.select(isNegative, rhs, lhs)
                    : b.select(isNegative, lhs, rhs);
  } else {
    tie = b.either(areEqual && getBits(b, lhs) != getBits(b, rhs), lhs, rhs);
  }
  Val numeric = b.select(areEqual, tie, ordered);
  // Where a NaN is the answer, it is a computed one.
  Val nan = b.binary(Op::FAdd, lhs, rhs);
  Val unordered =
      nanWins ? nan
              : b.select(b.isNaN(lhs), b.select(b.isNaN(rhs), nan, rhs), lhs);
  return b.select(b.fcmp(core::Unordered, lhs, rhs), unordered, numeric);
}

Val combine(Lowering &b, arith::AtomicRMWKind kind, Val lhs, Val rhs,
            unsigned floatFlags) {
  using enum arith::AtomicRMWKind;
  switch (kind) {
  case addf:
    return b.binary(Op::FAdd, lhs, rhs, floatFlags);
  case mulf:
    return b.binary(Op::FMul, lhs, rhs, floatFlags);
  case maximumf:
  case minimumf:
  case maxnumf:
  case minnumf:
    return pickExtreme(b, kind == maximumf || kind == maxnumf,
                       kind == maximumf || kind == minimumf, lhs, rhs);
  case addi:
    return lhs + rhs;
  case muli:
    return lhs * rhs;
  case andi:
    return lhs & rhs;
  case ori:
    return lhs | rhs;
  case xori:
    return lhs ^ rhs;
  case maxs:
    return b.smax(lhs, rhs);
  case maxu:
    return b.umax(lhs, rhs);
  case mins:
    return b.smin(lhs, rhs);
  case minu:
    return b.umin(lhs, rhs);
  case assign:
    return rhs;
  }
  llvm_unreachable("unknown reduction");
}

Val getIdentity(Lowering &b, arith::AtomicRMWKind kind, core::Type type) {
  using enum arith::AtomicRMWKind;
  switch (kind) {
  case mulf:
    return b.floatConstant(type, 1);
  case maximumf:
    return b.floatConstant(type, -INFINITY);
  case minimumf:
    return b.floatConstant(type, INFINITY);
  case maxnumf:
  case minnumf:
    return b.floatConstant(type, NAN);
  case muli:
    return b.constant(type, 1);
  case andi:
  case minu:
    return b.constant(type, -1);
  case maxs:
    return b.constant(type, APInt::getSignedMinValue(type.width));
  case mins:
    return b.constant(type, APInt::getSignedMaxValue(type.width));
  default:
    return b.constant(type, 0);
  }
}

Val isInfinite(Lowering &b, Val value) {
  return b.fcmp(core::Equal, b.emit(Op::FAbs, value.type(), value),
                b.floatConstant(value.type(), INFINITY));
}

Val withFastMath(Lowering &b, Operation *op, ValRange operands,
                 function_ref<Val(ValRange, unsigned)> compute) {
  using enum arith::FastMathFlags;
  auto interface = dyn_cast<arith::ArithFastMathInterface>(op);
  arith::FastMathFlagsAttr attribute =
      interface ? interface.getFastMathFlagsAttr() : nullptr;
  if (!attribute || attribute.getValue() == none)
    return compute(operands, 0);
  auto has = [&](arith::FastMathFlags flag) {
    return arith::bitEnumContainsAll(attribute.getValue(), flag);
  };

  Val isBroken = b.boolean(false);
  auto relax = [&](Val value) {
    if (!value.type().isFloat())
      return value;
    if (has(nnan))
      isBroken = isBroken | b.isNaN(value);
    if (has(ninf))
      isBroken = isBroken | isInfinite(b, value);
    if (!has(nsz))
      return value;
    return b.either(
        b.fcmp(core::Equal, value, b.floatConstant(value.type(), 0)), value,
        b.emit(Op::FNeg, value.type(), value));
  };
  unsigned flags = has(reassoc) * core::Reassoc |
                   has(contract) * core::Contract |
                   has(arcp) * core::Reciprocal | has(afn) * core::Approximate;
  Val result = relax(compute(llvm::map_to_vector<4>(operands, relax), flags));
  return b.poisonIf(isBroken, result);
}

Val lowerFloatOp(Lowering &b, Operation *op, Op code, unsigned imm) {
  return withFastMath(b, op, b.getAll(op->getOperands()),
                      [&](ValRange operands, unsigned flags) {
                        // No flag loosens an op that never rounds.
                        bool rounds = code <= Op::Math && code != Op::FRound;
                        return b.emit(code, b.resultType(op), operands,
                                      rounds ? flags : 0, imm);
                      });
}

} // namespace lockstep
