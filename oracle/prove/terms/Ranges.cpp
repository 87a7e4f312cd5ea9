// Bounds the values of terms.

#include "oracle/prove/terms/Term.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/ConstantRange.h"

using namespace llvm;

namespace lockstep::prover {

static ConstantRange getRangeOfOp(Op op, const ConstantRange &lhs,
                                  const ConstantRange &rhs) {
  unsigned width = lhs.getBitWidth();
  // ConstantRange leaves out what LLVM leaves undefined, and the core does not.
  bool divides = !rhs.contains(APInt(width, 0));
  bool dividesSigned = divides && !rhs.contains(APInt::getAllOnes(width));
  bool shifts = rhs.getUnsignedMax().ult(width);
  ConstantRange full = ConstantRange::getFull(width);
  switch (op) {
  case Op::And:
    return lhs.binaryAnd(rhs);
  case Op::Or:
    return lhs.binaryOr(rhs);
  case Op::Xor:
    return lhs.binaryXor(rhs);
  case Op::UDiv:
    return divides ? lhs.udiv(rhs) : full;
  case Op::URem:
    return divides ? lhs.urem(rhs) : full;
  case Op::SDiv:
    return dividesSigned ? lhs.sdiv(rhs) : full;
  case Op::SRem:
    return dividesSigned ? lhs.srem(rhs) : full;
  case Op::LShr:
    return shifts ? lhs.lshr(rhs) : full;
  case Op::AShr:
    return shifts ? lhs.ashr(rhs) : full;
  default:
    return full;
  }
}

ConstantRange Terms::computeRange(Term term) {
  unsigned width = term->width();
  TermRange operands = term->operands;
  if (term->isConstant())
    return {term->value};
  if (width == 1)
    return ConstantRange::getFull(1);
  if (term->kind == Kind::Apply && sizeSymbols.contains(term->imm))
    return {APInt(width, 0), APInt::getSignedMinValue(width)};
  if (term->kind == Kind::Ite)
    return getRange(operands[1]).unionWith(getRange(operands[2]));
  if (term->kind == Kind::Sum) {
    ConstantRange range = getRange(operands[0]);
    for (size_t i = 1; i < operands.size() && !range.isFullSet(); i += 2)
      range = range.add(getRange(operands[i + 1]).multiply(operands[i]->value));
    return range;
  }
  if (term->is(Op::ZExt))
    return getRange(operands[0]).zeroExtend(width);
  if (term->is(Op::SExt))
    return getRange(operands[0]).signExtend(width);
  if (term->is(Op::Trunc))
    return getRange(operands[0]).truncate(width);
  if (term->is(Op::Clz) || term->is(Op::Ctz) || term->is(Op::Popcount))
    return {APInt(width, 0), APInt(width, width + 1)};
  bool isProduct = term->kind == Kind::Product;
  if (!isProduct && (term->kind != Kind::Core || !core::isIntegerOp(term->op)))
    return ConstantRange::getFull(width);
  ConstantRange range = getRange(operands[0]);
  for (Term operand : operands.drop_front())
    range = isProduct ? range.multiply(getRange(operand))
                      : getRangeOfOp(term->op, range, getRange(operand));
  return range;
}

void Terms::setRange(Term term, const ConstantRange &range) {
  term->range = ranges.emplace_back(
      new (operandStorage.Allocate<ConstantRange>()) ConstantRange(range));
}

Terms::~Terms() {
  for (ConstantRange *range : ranges)
    std::destroy_at(range);
}

const ConstantRange &Terms::getRange(Term term) {
  if (!term->range)
    setRange(term, computeRange(term));
  return *term->range;
}

std::pair<APInt, APInt> Terms::getSignedBounds(Term term) {
  const ConstantRange &range = getRange(term);
  return {range.getSignedMin(), range.getSignedMax()};
}

Term Terms::counter(Term limit) {
  Term term = variable("i", limit->sort);
  APInt most = getRange(limit).getSignedMax();
  if (most.isStrictlyPositive())
    setRange(term, {APInt::getZero(limit->width()), most});
  return term;
}

} // namespace lockstep::prover
