// Normal forms of float arithmetic, and the values of ops on constants.

#include "oracle/core/Evaluate.h"
#include "oracle/prove/terms/Term.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using lockstep::core::Type;

namespace lockstep::prover {

static APInt getInfinity(Type type) {
  return APFloat::getInf(type.floatSemantics()).bitcastToAPInt();
}

bool isNaN(Type type, const APInt &bits) {
  return type.isFloat() &&
         (bits & APInt::getSignedMaxValue(type.width)).ugt(getInfinity(type));
}

APInt getCanonicalNaN(Type type) {
  return APFloat::getQNaN(type.floatSemantics()).bitcastToAPInt();
}

APInt evaluateOp(const Head &head, ArrayRef<APInt> operands) {
  Type from{head.from, -1, static_cast<uint16_t>(operands[0].getBitWidth())};
  Type to{head.to, -1, head.sort.width};
  if (head.kind == Kind::Overflows) {
    bool wraps = core::isIntegerOp(head.op);
    return APInt(1, !core::evaluate(head.op, wraps ? head.imm : 0, 0, from,
                                    wraps ? from : Type::integer(head.imm),
                                    operands));
  }
  if (core::isIntegerOp(head.op) && operands.size() > 2)
    return evaluateOp(head,
                      {operands[0], evaluateOp(head, operands.drop_front())});
  APInt result = core::evaluate(head.op, 0, head.imm, from, to, operands)
                     .value_or(APInt(to.width, 0));
  return isNaN(to, result) ? getCanonicalNaN(to) : result;
}

/// The `x` of x + -0.0, x * 1.0 or x / 1.0. If it is a NaN, it serves as well
/// as any other.
static Term findUnchangedOperand(Op op, Type type, TermRange operands) {
  if (op != Op::FAdd && op != Op::FMul && op != Op::FDiv)
    return nullptr;
  APInt neutral = op == Op::FAdd ? APInt::getSignMask(type.width)
                                 : APInt(type.width, core::fromDouble(type, 1));
  auto isNeutral = [&](Term term) {
    return term->isConstant() && term->value == neutral;
  };
  if (isNeutral(operands[1]))
    return operands[0];
  return op != Op::FDiv && isNeutral(operands[0]) ? operands[1] : nullptr;
}

Term Terms::buildFloat(Head head, TermRange given) {
  TermList operands(given);
  auto isConstant = [](Term term) { return term->isConstant(); };
  if (all_of(operands, isConstant))
    return constant(evaluateOp(
        head, map_to_vector(operands, [](Term term) { return term->value; })));
  Type from{head.from, -1, operands[0]->sort.width};
  Type to{head.to, -1, head.sort.width};
  if (head.kind != Kind::Core)
    return intern(head, operands);

  if (head.op >= Op::FAdd && head.op <= Op::Fma)
    for (Term operand : operands)
      if (operand->isConstant() && prover::isNaN(from, operand->value))
        return constant(getCanonicalNaN(to));
  if (head.op == Op::FCmp)
    return compareFloats(head.imm, from, operands[0], operands[1]);
  if (head.op == Op::FSub) {
    head.op = Op::FAdd;
    operands[1] =
        bitwise(Op::Xor, {operands[1], constant(APInt::getSignMask(to.width))});
  }
  if (Term kept = findUnchangedOperand(head.op, to, operands))
    return kept;
  bool associates = head.op == Op::FAdd || head.op == Op::FMul;
  if (reassociate && associates) {
    // Operands are already chains in order, with the newest term outermost.
    TermList leaves;
    for (TermList open = operands; !open.empty() && leaves.size() < 4096;) {
      Term term = open.pop_back_val();
      if (static_cast<const Head &>(*term) == head)
        append_range(open, term->operands);
      else
        leaves.push_back(term);
    }
    if (leaves.size() < 4096) {
      sort(leaves, isOlder);
      Term chain = leaves.front();
      for (Term leaf : drop_begin(leaves))
        chain = intern(head, {chain, leaf});
      return chain;
    }
  }
  if ((associates || head.op == Op::Fma) && isOlder(operands[1], operands[0]))
    std::swap(operands[0], operands[1]);
  return intern(head, operands);
}

Term Terms::floatOp(Op op, unsigned imm, Type from, Type to,
                    TermRange operands) {
  return buildFloat({Kind::Core, to.width, imm, op, from.kind, to.kind},
                    operands);
}

Term Terms::isNaN(Type type, Term term) {
  if (term->is(Op::SToF) || term->is(Op::UToF))
    if (term->to == type.kind)
      return no;
  Term magnitude =
      bitwise(Op::And, {term, constant(APInt::getSignedMaxValue(type.width))});
  return less(false, constant(getInfinity(type)), magnitude);
}

/// Comparisons need no float theory: apart from NaNs and the two zeros, floats
/// are ordered as sign-and-magnitude integers are.
Term Terms::compareFloats(unsigned relations, Type type, Term lhs, Term rhs) {
  Term zero = constant(type.width, 0);
  auto getKey = [&](Term term) {
    Term magnitude = bitwise(
        Op::And, {term, constant(APInt::getSignedMaxValue(type.width))});
    return ite(less(true, term, zero), subtract(zero, magnitude), magnitude);
  };
  Term unordered = any({isNaN(type, lhs), isNaN(type, rhs)});
  Term left = getKey(lhs), right = getKey(rhs);
  // One relation, or the complement of one.
  unsigned ordered = relations & ~core::Unordered;
  bool complement = popcount(ordered) > 1;
  if (complement)
    ordered ^= core::Less | core::Equal | core::Greater;
  Term related = ordered == core::Less      ? less(true, left, right)
                 : ordered == core::Greater ? less(true, right, left)
                 : ordered == core::Equal   ? equal(left, right)
                                            : no;
  return ite(unordered, boolean(relations & core::Unordered),
             complement ? negate(related) : related);
}

Term Terms::same(Type type, Term lhs, Term rhs) {
  if (!type.isFloat())
    return equal(lhs, rhs);
  if (lhs == rhs)
    return yes;
  return any({equal(lhs, rhs), all({isNaN(type, lhs), isNaN(type, rhs)})});
}

} // namespace lockstep::prover
