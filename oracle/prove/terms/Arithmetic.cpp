// Normal forms of integer arithmetic.

#include "oracle/prove/terms/Term.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/ConstantRange.h"

using namespace llvm;

namespace lockstep::prover {

Linear::Linear(Term term) : constant(term->width(), 0) {
  add(term, APInt(term->width(), 1));
}

void Linear::add(Term term, const APInt &coefficient) {
  if (term->isConstant()) {
    constant += term->value * coefficient;
  } else if (term->kind != Kind::Sum) {
    parts.emplace_back(term, coefficient);
  } else {
    constant += term->operands[0]->value * coefficient;
    for (size_t i = 1; i < term->operands.size(); i += 2)
      parts.emplace_back(term->operands[i + 1],
                         term->operands[i]->value * coefficient);
  }
}

static bool allConstant(TermRange terms) {
  return all_of(terms, [](Term term) { return term->isConstant(); });
}

Term Terms::core(Op op, unsigned width, TermRange operands) {
  Head head{Kind::Core, width, 0, op};
  if (!allConstant(operands))
    return intern(head, operands);
  return constant(evaluateOp(
      head, map_to_vector(operands, [](Term term) { return term->value; })));
}

Term Terms::sum(Linear linear) {
  unsigned width = linear.constant.getBitWidth();
  Term offset = constant(linear.constant);
  if (width == 1) {
    for (auto &[term, coefficient] : linear.parts)
      if (coefficient.isOne())
        offset = negate(equal(offset, term));
    return offset;
  }
  sort(linear.parts, [](const auto &lhs, const auto &rhs) {
    return isOlder(lhs.first, rhs.first);
  });
  SmallVector<Term, 9> operands{offset};
  for (size_t i = 0; i < linear.parts.size();) {
    auto [term, coefficient] = linear.parts[i];
    while (++i < linear.parts.size() && linear.parts[i].first == term)
      coefficient += linear.parts[i].second;
    if (!coefficient.isZero())
      operands.append({constant(coefficient), term});
  }
  if (operands.size() == 1)
    return offset;
  if (operands.size() == 3) {
    const APInt &scale = operands[1]->value;
    Term term = operands[2];
    if (offset->isZero() && scale.isOne())
      return term;
    if (term->kind == Kind::Ite && allConstant(term->operands.drop_front()))
      return ite(term->operands[0],
                 constant(term->operands[1]->value * scale + offset->value),
                 constant(term->operands[2]->value * scale + offset->value));
  }
  return intern({Kind::Sum, width}, operands);
}

Term Terms::add(Term lhs, Term rhs) {
  Linear linear(lhs);
  linear.add(rhs, APInt(lhs->width(), 1));
  return sum(std::move(linear));
}

Term Terms::subtract(Term lhs, Term rhs) {
  Linear linear(lhs);
  linear.add(rhs, APInt::getAllOnes(lhs->width()));
  return sum(std::move(linear));
}

Term Terms::multiply(Term lhs, Term rhs) {
  if (lhs->isBool())
    return all({lhs, rhs});
  auto monomial = [&](Term left, Term right) {
    TermList factors;
    for (Term side : {left, right})
      append_range(factors, side->kind == Kind::Product ? side->operands
                                                        : TermRange(side));
    // Repeated squaring must not double the list each time.
    if (factors.size() > 8)
      factors = {left, right};
    sort(factors, isOlder);
    return intern({Kind::Product, lhs->sort}, factors);
  };
  Linear left(lhs), right(rhs), product(lhs->width());
  if (left.parts.size() * right.parts.size() > 6)
    return monomial(lhs, rhs);
  product.add(lhs, right.constant);
  for (auto &[term, coefficient] : right.parts) {
    product.add(term, coefficient * left.constant);
    for (auto &[other, scale] : left.parts)
      product.add(monomial(term, other), coefficient * scale);
  }
  return sum(std::move(product));
}

Term Terms::bitwise(Op op, TermRange operands) {
  unsigned width = operands[0]->width();
  if (width == 1) {
    if (op != Op::Xor)
      return op == Op::And ? all(operands) : any(operands);
    Term parity = no;
    for (Term operand : operands)
      parity = negate(equal(parity, operand));
    return parity;
  }
  APInt neutral = op == Op::And ? APInt::getAllOnes(width) : APInt(width, 0);
  APInt mask = neutral;
  TermList flat, kept;
  for (const Term &operand : operands)
    for (Term part : operand->is(op) ? operand->operands : TermRange(operand)) {
      if (part->isConstant())
        mask = evaluateOp({Kind::Core, width, 0, op}, {mask, part->value});
      else
        flat.push_back(part);
    }
  sort(flat, isOlder);
  for (Term part : flat) {
    if (kept.empty() || kept.back() != part)
      kept.push_back(part);
    else if (op == Op::Xor)
      kept.pop_back();
  }
  if (kept.empty() || (op != Op::Xor && mask == ~neutral))
    return constant(mask);
  if (op == Op::And && kept.size() == 1 && mask != neutral) {
    APInt possible = APInt::getLowBitsSet(
        width, getRange(kept[0]).getUnsignedMax().getActiveBits());
    if (!possible.intersects(mask))
      return constant(width, 0);
    if (possible.isSubsetOf(mask))
      return kept[0];
    // Multiples of a higher power of two leave these bits alone.
    Linear low(kept[0]);
    size_t before = low.parts.size();
    erase_if(low.parts, [&](const auto &part) {
      return part.second.countr_zero() >= mask.getActiveBits();
    });
    if (low.parts.size() < before)
      return bitwise(op, {sum(std::move(low)), constant(mask)});
  }
  if (op != Op::And && kept.size() == 1 && kept[0]->kind == Kind::Sum) {
    // To set bits that are known to be clear is to add them.
    Linear linear(kept[0]);
    if (!linear.constant.intersects(mask) &&
        all_of(linear.parts, [&](const auto &part) {
          return part.second.countr_zero() >= mask.getActiveBits();
        }))
      return add(kept[0], constant(mask));
  }
  if (mask != neutral)
    kept.push_back(constant(mask));
  return kept.size() == 1 ? kept[0] : core(op, width, kept);
}

/// Writes `term` as divisor * result + rest, where nothing wraps around; or
/// gives nothing.
Term Terms::splitMultiples(Term term, const APInt &divisor, Term &rest) {
  if (term->kind != Kind::Sum)
    return nullptr;
  Linear whole(term), quotient(term->width()), remainder(term->width());
  APInt::udivrem(whole.constant, divisor, quotient.constant,
                 remainder.constant);
  APInt most = whole.constant;
  for (auto &[part, coefficient] : whole.parts) {
    bool scaleWraps = false, sumWraps = false;
    most = most.uadd_ov(
        getRange(part).getUnsignedMax().umul_ov(coefficient, scaleWraps),
        sumWraps);
    if (scaleWraps || sumWraps)
      return nullptr;
    if (coefficient.urem(divisor).isZero())
      quotient.add(part, coefficient.udiv(divisor));
    else
      remainder.add(part, coefficient);
  }
  rest = sum(std::move(remainder));
  return rest == term ? nullptr : sum(std::move(quotient));
}

Term Terms::divide(Op op, Term lhs, Term rhs) {
  unsigned width = lhs->width();
  bool isQuotient = op == Op::UDiv || op == Op::SDiv;
  if (allConstant({lhs, rhs}) || width == 1)
    return core(op, width, {lhs, rhs});
  if (rhs->isConstant() && rhs->value.isOne())
    return isQuotient ? lhs : constant(width, 0);
  if (op == Op::SDiv || op == Op::SRem) {
    if (rhs->isTrue())
      return isQuotient ? multiply(lhs, rhs) : constant(width, 0);
    if (getRange(lhs).isAllNonNegative() && getRange(rhs).isAllNonNegative())
      return divide(isQuotient ? Op::UDiv : Op::URem, lhs, rhs);
    return core(op, width, {lhs, rhs});
  }
  if (less(false, lhs, rhs)->isTrue())
    return isQuotient ? constant(width, 0) : lhs;
  if (!rhs->isConstant() || rhs->isZero())
    return core(op, width, {lhs, rhs});
  Term rest = nullptr;
  if (Term multiples = splitMultiples(lhs, rhs->value, rest))
    return isQuotient ? add(multiples, divide(op, rest, rhs))
                      : divide(op, rest, rhs);
  if (!rhs->value.isPowerOf2())
    return core(op, width, {lhs, rhs});
  if (!isQuotient)
    return bitwise(Op::And, {lhs, constant(rhs->value - 1)});
  unsigned amount = rhs->value.logBase2();
  if (lhs->is(Op::LShr) && lhs->operands[1]->isConstant())
    return shiftBits(
        Op::LShr, lhs->operands[0],
        constant(width,
                 std::min<uint64_t>(
                     amount + lhs->operands[1]->value.getZExtValue(), width)));
  return core(Op::LShr, width, {lhs, constant(width, amount)});
}

Term Terms::shiftBits(Op op, Term lhs, Term rhs) {
  unsigned width = lhs->width();
  if (lhs->isZero() || rhs->isZero())
    return lhs;
  if (op == Op::AShr && getRange(lhs).isAllNonNegative())
    op = Op::LShr;
  if (!rhs->isConstant() || op == Op::AShr)
    return core(op, width, {lhs, rhs});
  if (rhs->value.uge(width))
    return constant(width, 0);
  Term power = constant(APInt::getOneBitSet(width, rhs->value.getZExtValue()));
  return op == Op::Shl ? multiply(lhs, power) : divide(Op::UDiv, lhs, power);
}

Term Terms::truncate(Term term, unsigned width) {
  if (term->is(Op::ZExt) || term->is(Op::SExt) || term->is(Op::Trunc))
    return resize(term->operands[0], width, term->is(Op::SExt));
  if (term->kind != Kind::Sum && term->kind != Kind::Product &&
      !term->is(Op::And) && !term->is(Op::Or) && !term->is(Op::Xor))
    return core(Op::Trunc, width, term);
  // The low bits of these depend only on the low bits of their operands.
  if (Term known = truncations.lookup({term, width}))
    return known;
  Head head = *term;
  head.sort = width;
  Term result = build(head, map_to_vector(term->operands, [&](Term operand) {
                        return resize(operand, width, false);
                      }));
  return truncations[{term, width}] = result;
}

/// The same sum of wider parts, if the narrow one does not wrap around.
static Term extendSum(Terms &terms, Term term, unsigned width, bool isSigned) {
  if (term->kind != Kind::Sum)
    return nullptr;
  unsigned exact = 2 * term->width() + 32;
  Linear narrow(term), wide(width);
  ConstantRange range(narrow.constant.sext(exact));
  for (auto &[part, coefficient] : narrow.parts)
    range = range.add(terms.getRange(part).signExtend(exact).multiply(
        coefficient.sext(exact)));
  if (range.getMinSignedBits() > term->width() ||
      (!isSigned && !range.isAllNonNegative()))
    return nullptr;
  wide.constant = narrow.constant.sext(width);
  for (auto &[part, coefficient] : narrow.parts)
    wide.add(terms.resize(part, width, true), coefficient.sext(width));
  return terms.sum(std::move(wide));
}

Term Terms::resize(Term term, unsigned width, bool isSigned) {
  if (term->width() == width)
    return term;
  if (term->kind == Kind::Ite && allConstant(term->operands.drop_front()))
    return ite(term->operands[0], resize(term->operands[1], width, isSigned),
               resize(term->operands[2], width, isSigned));
  if (term->width() > width)
    return truncate(term, width);
  if (term->isBool())
    return ite(term, constant(width, isSigned ? -1 : 1), constant(width, 0));
  if (term->is(Op::Trunc)) {
    const ConstantRange &range = getRange(term->operands[0]);
    if ((isSigned ? range.getMinSignedBits() : range.getActiveBits()) <=
        term->width())
      return resize(term->operands[0], width, isSigned);
  }
  if (Term wide = extendSum(*this, term, width, isSigned))
    return wide;
  if (term->is(Op::ZExt) || (isSigned && term->is(Op::SExt)))
    return resize(term->operands[0], width, term->is(Op::SExt));
  isSigned &= !getRange(term).isAllNonNegative();
  return core(isSigned ? Op::SExt : Op::ZExt, width, term);
}

Term Terms::integerOp(Op op, TermRange operands, unsigned width) {
  Term lhs = operands.front(), rhs = operands.back();
  switch (op) {
  case Op::Add:
    return add(lhs, rhs);
  case Op::Sub:
    return subtract(lhs, rhs);
  case Op::Mul:
    return multiply(lhs, rhs);
  case Op::UDiv:
  case Op::SDiv:
  case Op::URem:
  case Op::SRem:
    return divide(op, lhs, rhs);
  case Op::And:
  case Op::Or:
  case Op::Xor:
    return bitwise(op, operands);
  case Op::Shl:
  case Op::LShr:
  case Op::AShr:
    return shiftBits(op, lhs, rhs);
  case Op::Eq:
    return equal(lhs, rhs);
  case Op::Ne:
    return negate(equal(lhs, rhs));
  case Op::Ult:
  case Op::Slt:
    return less(op == Op::Slt, lhs, rhs);
  case Op::Ule:
  case Op::Sle:
    return atMost(op == Op::Sle, lhs, rhs);
  case Op::ZExt:
  case Op::SExt:
  case Op::Trunc:
    return resize(lhs, width, op == Op::SExt);
  default:
    return core(op, lhs->width(), lhs);
  }
}

Term Terms::overflows(Op op, unsigned flag, Term lhs, Term rhs) {
  Head head{Kind::Overflows, 1, flag, op};
  if (allConstant({lhs, rhs}))
    return constant(evaluateOp(head, {lhs->value, rhs->value}));
  if (op == Op::Sub && lhs == rhs)
    return no;
  if (op != Op::Sub &&
      (lhs->isConstant() || (!rhs->isConstant() && isOlder(rhs, lhs))))
    std::swap(lhs, rhs);

  // The exact results, in a width where nothing wraps around.
  bool isSigned = flag == core::NoSignedWrap;
  unsigned width = lhs->width(), wide = 2 * width + 2;
  auto widen = [&](const ConstantRange &range) {
    return isSigned ? range.signExtend(wide) : range.zeroExtend(wide);
  };
  ConstantRange left = widen(getRange(lhs)), right = widen(getRange(rhs));
  ConstantRange exact = op == Op::Add   ? left.add(right)
                        : op == Op::Sub ? left.sub(right)
                                        : left.multiply(right);
  if (widen(ConstantRange::getFull(width)).contains(exact))
    return no;
  return intern(head, {lhs, rhs});
}

} // namespace lockstep::prover
