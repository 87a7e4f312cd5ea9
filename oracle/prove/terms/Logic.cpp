// Normal forms of truth values, conditionals and comparisons.

#include "oracle/prove/terms/Term.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/ConstantRange.h"

using namespace llvm;

namespace lockstep::prover {

Term Terms::negate(Term term) {
  if (term->isConstant())
    return boolean(term->isFalse());
  return term->kind == Kind::Not ? term->operands[0]
                                 : intern({Kind::Not}, term);
}

static bool holds(TermRange sorted, Term term) {
  return std::binary_search(sorted.begin(), sorted.end(), term, isOlder);
}

Term Terms::all(TermRange terms) {
  SmallVector<Term, 16> set;
  for (Term term : terms) {
    if (term->isFalse())
      return no;
    if (term->kind == Kind::All)
      append_range(set, term->operands);
    else if (!term->isTrue())
      set.push_back(term);
  }
  if (set.size() <= 1)
    return set.empty() ? yes : set.front();
  sort(set, isOlder);
  set.erase(llvm::unique(set), set.end());

  // Each clause is resolved against the other members.
  for (Term &member : set) {
    if (member->kind != Kind::Not)
      continue;
    Term denied = member->operands[0];
    if (holds(set, denied))
      return no;
    if (denied->kind != Kind::All)
      continue;
    TermList open;
    bool satisfied = false;
    for (Term part : denied->operands) {
      satisfied |= holds(set, negate(part));
      if (!holds(set, part))
        open.push_back(part);
    }
    if (satisfied || open.size() < denied->operands.size()) {
      member = satisfied ? yes : negate(all(open));
      return all(set);
    }
  }
  return set.size() == 1 ? set.front() : intern({Kind::All}, set);
}

Term Terms::any(TermRange terms) {
  TermList cases;
  for (Term term : terms) {
    if (term->isTrue())
      return yes;
    if (!term->isFalse() && !is_contained(cases, term))
      cases.push_back(term);
  }
  if (cases.size() <= 1)
    return cases.empty() ? no : cases.front();

  // Shared conjuncts are factored out, so that where paths join, the condition
  // is again the one from before they parted.
  if (cases.size() <= 16)
    for (size_t j = 1; j < cases.size(); ++j)
      for (size_t i = j; i--;) {
        if (cases[i]->kind != Kind::All || cases[j]->kind != Kind::All)
          continue;
        TermRange lhs = cases[i]->operands, rhs = cases[j]->operands;
        TermList shared, left, right;
        for (Term part : lhs)
          (holds(rhs, part) ? shared : left).push_back(part);
        copy_if(rhs, std::back_inserter(right),
                [&](Term part) { return !holds(lhs, part); });
        if (!all({negate(all(left)), negate(all(right))})->isFalse())
          continue;
        cases[i] = all(shared);
        cases.erase(cases.begin() + j);
        return any(cases);
      }
  TermList shared = getConjuncts(cases.front());
  for (Term other : drop_begin(cases)) {
    TermList parts = getConjuncts(other);
    erase_if(shared, [&](Term part) { return !holds(parts, part); });
  }
  for (Term &term : cases) {
    if (!shared.empty()) {
      TermList parts = getConjuncts(term);
      erase_if(parts, [&](Term part) { return holds(shared, part); });
      term = all(parts);
    }
    term = negate(term);
  }
  shared.push_back(negate(all(cases)));
  return all(shared);
}

Term Terms::simplifyIte(Term condition, Term ifTrue, Term ifFalse) {
  if (ifTrue->kind == Kind::Ite) {
    auto [inner, then, other] = std::tuple(
        ifTrue->operands[0], ifTrue->operands[1], ifTrue->operands[2]);
    if (inner == condition)
      return ite(condition, then, ifFalse);
    if (other == ifFalse)
      return ite(all({condition, inner}), then, other);
    if (then == ifFalse)
      return ite(all({condition, negate(inner)}), other, then);
  }
  if (ifFalse->kind == Kind::Ite) {
    auto [inner, then, other] = std::tuple(
        ifFalse->operands[0], ifFalse->operands[1], ifFalse->operands[2]);
    if (inner == condition)
      return ite(condition, ifTrue, other);
    if (then == ifTrue)
      return ite(all({negate(condition), negate(inner)}), other, then);
    if (other == ifTrue)
      return ite(all({negate(condition), inner}), then, other);
  }
  bool isOrder = condition->is(Op::Slt) || condition->is(Op::Ult);
  if (!isOrder && !condition->is(Op::Eq))
    return nullptr;
  Term lhs = condition->operands[0], rhs = condition->operands[1];
  if (std::minmax(lhs, rhs) != std::minmax(ifTrue, ifFalse))
    return nullptr;
  if (!isOrder)
    return ifFalse;
  // A minimum or maximum has one form, whichever operand came first.
  if (!rhs->isConstant() && isOlder(rhs, lhs))
    return ite(less(condition->is(Op::Slt), rhs, lhs), ifFalse, ifTrue);
  return nullptr;
}

Term Terms::ite(Term condition, Term ifTrue, Term ifFalse) {
  if (condition->isConstant())
    return condition->isTrue() ? ifTrue : ifFalse;
  if (ifTrue == ifFalse)
    return ifTrue;
  if (condition->kind == Kind::Not)
    return ite(condition->operands[0], ifFalse, ifTrue);
  if (ifTrue->isBool()) {
    if (ifTrue->isTrue())
      return any({condition, ifFalse});
    if (ifFalse->isTrue())
      return any({negate(condition), ifTrue});
    return any({all({condition, ifTrue}), all({negate(condition), ifFalse})});
  }
  if (Term simpler = simplifyIte(condition, ifTrue, ifFalse))
    return simpler;
  return intern({Kind::Ite, ifTrue->sort}, {condition, ifTrue, ifFalse});
}

/// A small tree of conditionals with a constant on a branch of each.
static bool picksConstants(Term term, unsigned depth = 4) {
  if (term->kind != Kind::Ite || !depth)
    return false;
  auto isSimple = [&](Term branch) {
    return branch->isConstant() || picksConstants(branch, depth - 1);
  };
  return isSimple(term->operands[1]) && isSimple(term->operands[2]);
}

static bool isExtension(Term term) {
  return term->is(Op::ZExt) || term->is(Op::SExt);
}

/// The narrow operands, if both sides are extended in one way from one width.
static bool narrow(Terms &terms, Term &lhs, Term &rhs) {
  Term model = isExtension(lhs) ? lhs : rhs;
  if (!isExtension(model))
    return false;
  unsigned width = model->operands[0]->width();
  auto fits = [&](Term side) {
    if (side->isConstant())
      return model->is(Op::SExt) ? side->value.isSignedIntN(width)
                                 : side->value.isIntN(width);
    return side->is(model->op) && side->operands[0]->width() == width;
  };
  if (!fits(lhs) || !fits(rhs))
    return false;
  lhs = terms.resize(lhs, width, false);
  rhs = terms.resize(rhs, width, false);
  return true;
}

Term Terms::equal(Term lhs, Term rhs) {
  if (lhs == rhs)
    return yes;
  if (lhs->isConstant() || (!rhs->isConstant() && isOlder(rhs, lhs)))
    std::swap(lhs, rhs);
  if (lhs->isConstant())
    return no;
  if (lhs->isBool()) {
    if (rhs->isConstant())
      return rhs->isTrue() ? lhs : negate(lhs);
    if (lhs->kind == Kind::Not)
      return negate(equal(lhs->operands[0], rhs));
    if (rhs->kind == Kind::Not)
      return negate(equal(lhs, rhs->operands[0]));
    return core(Op::Eq, 1, {lhs, rhs});
  }
  if (getRange(lhs).icmp(CmpInst::ICMP_NE, getRange(rhs)))
    return no;
  if (rhs->isConstant() && picksConstants(lhs))
    return ite(lhs->operands[0], equal(lhs->operands[1], rhs),
               equal(lhs->operands[2], rhs));
  if (narrow(*this, lhs, rhs))
    return equal(lhs, rhs);
  if (lhs->kind != Kind::Sum && rhs->kind != Kind::Sum)
    return core(Op::Eq, 1, {lhs, rhs});

  // The difference is split by sign, with its oldest term on the left.
  Linear difference(subtract(lhs, rhs));
  if (difference.parts.empty())
    return boolean(difference.constant.isZero());
  bool flip = difference.parts.front().second.isNegative();
  Linear left(lhs->width()), right(lhs->width());
  right.constant = flip ? difference.constant : -difference.constant;
  for (auto &[term, coefficient] : difference.parts) {
    APInt oriented = flip ? -coefficient : coefficient;
    if (oriented.isNegative() && !oriented.isMinSignedValue())
      right.add(term, -oriented);
    else
      left.add(term, oriented);
  }
  lhs = sum(std::move(left));
  rhs = sum(std::move(right));
  if (lhs->kind != Kind::Sum && rhs->kind != Kind::Sum)
    return equal(lhs, rhs);
  return core(Op::Eq, 1, {lhs, rhs});
}

/// For x / c < `limit`: gives x, and multiplies the limit by c.
static Term scaleQuotient(Terms &terms, bool isSigned, Term quotient,
                          Term &limit) {
  bool shifts = quotient->is(Op::LShr);
  if (isSigned || (!shifts && !quotient->is(Op::UDiv)) ||
      !quotient->operands[1]->isConstant() || quotient->operands[1]->isZero())
    return nullptr;
  const APInt &by = quotient->operands[1]->value;
  bool wraps = false;
  APInt scaled = shifts ? limit->value.ushl_ov(by, wraps)
                        : limit->value.umul_ov(by, wraps);
  if (wraps)
    return nullptr;
  limit = terms.constant(scaled);
  return quotient->operands[0];
}

Term Terms::less(bool isSigned, Term lhs, Term rhs) {
  if (lhs == rhs)
    return no;
  if (lhs->isBool())
    return isSigned ? all({lhs, negate(rhs)}) : all({negate(lhs), rhs});
  const ConstantRange &left = getRange(lhs), &right = getRange(rhs);
  if (left.icmp(isSigned ? CmpInst::ICMP_SLT : CmpInst::ICMP_ULT, right))
    return yes;
  if (left.icmp(isSigned ? CmpInst::ICMP_SGE : CmpInst::ICMP_UGE, right))
    return no;
  // Were the constant the greatest number, the ranges would have decided.
  if (lhs->isConstant())
    return negate(less(isSigned, rhs, constant(lhs->value + 1)));
  if (isSigned && left.isAllNonNegative() && right.isAllNonNegative())
    return less(false, lhs, rhs);
  if (rhs->isConstant()) {
    if (picksConstants(lhs))
      return ite(lhs->operands[0], less(isSigned, lhs->operands[1], rhs),
                 less(isSigned, lhs->operands[2], rhs));
    if (Term dividend = scaleQuotient(*this, isSigned, lhs, rhs))
      return less(false, dividend, rhs);
    APInt before = rhs->value - 1;
    if (isSigned ? before.isMinSignedValue() : before.isZero())
      return equal(lhs, constant(before));
    if (isSigned ? rhs->value.isMaxSignedValue() : rhs->value.isAllOnes())
      return negate(equal(lhs, rhs));
  }
  bool signExtended = lhs->is(Op::SExt) || rhs->is(Op::SExt);
  if (narrow(*this, lhs, rhs))
    return less(isSigned && signExtended, lhs, rhs);
  return core(isSigned ? Op::Slt : Op::Ult, 1, {lhs, rhs});
}

Term Terms::isBelow(Term index, Term limit) {
  Term inside = less(false, index, limit);
  return all({inside, atMost(true, constant(limit->width(), 0), limit)});
}

} // namespace lockstep::prover
