// Terms as integers: each stands for its value as a signed number. Bounds and
// quotients by constants, which are hard bit by bit, are easy here.

#include "oracle/prove/solve/Encoder.h"
#include "oracle/prove/solve/Solver.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/ConstantRange.h"

using namespace llvm;

namespace lockstep::prover {

bool isNonlinear(Term term) {
  return term->kind == Kind::Product ||
         ((term->kind == Kind::Core || term->kind == Kind::Overflows) &&
          term->op >= Op::Mul && term->op <= Op::SRem &&
          !term->operands[1]->isConstant());
}

namespace {

class IntegerEncoder final : public Encoder {
public:
  IntegerEncoder(Terms &terms, Z3_context z3, bool multiplies)
      : Encoder(terms, z3), multiplies(multiplies) {}

private:
  Z3_sort getNumberSort(unsigned) override { return Z3_mk_int_sort(z3); }
  Z3_ast getNumber(const APInt &value) override {
    return Z3_mk_numeral(z3, toString(value, 10, true).c_str(),
                         Z3_mk_int_sort(z3));
  }
  Z3_ast encodeArithmetic(Term term) override;
  void constrain(Term term, Z3_ast ast) override;
  void noteEquation(Term term, Z3_ast equation) override;

  Z3_ast number(int64_t value) { return getNumber(APInt(64, value, true)); }
  Z3_ast power(unsigned exponent) {
    return getNumber(APInt::getOneBitSet(exponent + 2, exponent));
  }
  Z3_ast add(Z3_ast lhs, Z3_ast rhs) {
    return Z3_mk_add(z3, 2, Asts{lhs, rhs}.data());
  }
  Z3_ast subtract(Z3_ast lhs, Z3_ast rhs) {
    return Z3_mk_sub(z3, 2, Asts{lhs, rhs}.data());
  }
  Z3_ast multiply(Z3_ast lhs, Z3_ast rhs) {
    return Z3_mk_mul(z3, 2, Asts{lhs, rhs}.data());
  }
  Z3_ast isNegative(Z3_ast value) { return Z3_mk_lt(z3, value, number(0)); }
  Z3_ast isWithin(Z3_ast value, Z3_ast least, Z3_ast most) {
    return both(Z3_mk_le(z3, least, value), Z3_mk_le(z3, value, most));
  }

  Z3_ast get(Term term, bool isSigned);
  Z3_ast wrap(Term term, Z3_ast exact, const APInt &least, const APInt &most);
  Z3_ast getUnwrapped(Term term);
  Z3_ast encodeSum(Term term);
  Z3_ast encodeOverflow(Term term);
  Z3_ast divide(Z3_ast value, Z3_ast divisor);
  Z3_ast encodeDivision(Term term);
  Z3_ast encodeMask(Term term);
  Z3_ast encodeProduct(Term term);
  Z3_ast encodeAnyDivision(Term term);
  Z3_ast getMagnitude(Z3_ast value) {
    return Z3_mk_ite(z3, isNegative(value), subtract(number(0), value), value);
  }

  const bool multiplies;

  DenseMap<std::pair<Z3_ast, Z3_ast>, Z3_ast> quotients;
  DenseMap<Term, Z3_ast> unwrapped;
};

} // namespace

Z3_ast IntegerEncoder::get(Term term, bool isSigned) {
  if (term->isConstant() && !isSigned)
    return getNumber(term->value.zext(term->width() + 1));
  Z3_ast value = encode(term);
  if (term->isBool())
    return Z3_mk_ite(z3, value, number(isSigned ? -1 : 1), number(0));
  if (isSigned || terms.getRange(term).isAllNonNegative())
    return value;
  return Z3_mk_ite(z3, isNegative(value), add(value, power(term->width())),
                   value);
}

void IntegerEncoder::constrain(Term term, Z3_ast ast) {
  auto [least, most] = terms.getSignedBounds(term);
  lemmas.push_back(isWithin(ast, getNumber(least), getNumber(most)));
  if (term->is(Op::SRem)) {
    Z3_ast divisor = encode(term->operands[1]);
    lemmas.push_back(
        either(Z3_mk_eq(z3, divisor, number(0)),
               Z3_mk_lt(z3, getMagnitude(ast), getMagnitude(divisor))));
    Z3_ast value = encode(term->operands[0]);
    lemmas.push_back(either(isWithin(ast, value, number(0)),
                            isWithin(ast, number(0), value)));
  }
  if (term->is(Op::URem))
    lemmas.push_back(either(
        Z3_mk_eq(z3, encode(term->operands[1]), number(0)),
        Z3_mk_ite(
            z3,
            Z3_mk_lt(z3, get(term->operands[0], false),
                     get(term->operands[1], false)),
            Z3_mk_eq(z3, ast, encode(term->operands[0])),
            either(isNegative(encode(term->operands[1])),
                   isWithin(ast, number(0),
                            add(encode(term->operands[1]), number(-1)))))));
}

/// The value of `term`, which is `exact` modulo its width. That lies between
/// the two wide numbers.
Z3_ast IntegerEncoder::wrap(Term term, Z3_ast exact, const APInt &least,
                            const APInt &most) {
  unsigned width = term->width();
  if (least.isSignedIntN(width) && most.isSignedIntN(width))
    return exact;
  Z3_ast half = power(width - 1), whole = power(width);
  if (least.isSignedIntN(width + 1) && most.isSignedIntN(width + 1)) {
    Z3_ast value = exact;
    if (!most.isSignedIntN(width))
      value = Z3_mk_ite(z3, Z3_mk_ge(z3, exact, half), subtract(exact, whole),
                        value);
    if (!least.isSignedIntN(width))
      value =
          Z3_mk_ite(z3, isNegative(add(exact, half)), add(exact, whole), value);
    return value;
  }
  return subtract(exact, multiply(whole, divide(add(exact, half), whole)));
}

/// An integer that equals the term modulo its width.
Z3_ast IntegerEncoder::getUnwrapped(Term term) {
  if (Z3_ast known = unwrapped.lookup(term))
    return known;
  Z3_ast value = encode(term);
  if (term->is(Op::Trunc)) {
    value = getUnwrapped(term->operands[0]);
  } else if (term->kind == Kind::Ite) {
    Z3_ast ifTrue = getUnwrapped(term->operands[1]);
    value = Z3_mk_ite(z3, encode(term->operands[0]), ifTrue,
                      getUnwrapped(term->operands[2]));
  } else if (term->kind == Kind::Product && multiplies) {
    value = number(1);
    for (Term factor : term->operands)
      value = multiply(value, encode(factor));
  } else if (term->kind == Kind::Sum) {
    Linear linear(term);
    value = getNumber(linear.constant);
    for (auto &[part, coefficient] : linear.parts)
      value = add(value, multiply(getNumber(coefficient), getUnwrapped(part)));
  }
  return unwrapped[term] = value;
}

/// Sides that are equal before they wrap are equal after.
void IntegerEncoder::noteEquation(Term term, Z3_ast equation) {
  if (term->operands[0]->isBool())
    return;
  Z3_ast lhs = getUnwrapped(term->operands[0]);
  Z3_ast exact = Z3_mk_eq(z3, lhs, getUnwrapped(term->operands[1]));
  if (exact != equation)
    lemmas.push_back(Z3_mk_implies(z3, exact, equation));
}

Z3_ast IntegerEncoder::encodeSum(Term term) {
  // The multipliers of hashes lead the search astray.
  constexpr unsigned mostFactorBits = 16;
  Linear linear(term);
  unsigned wide = term->width() + mostFactorBits + 32;
  APInt least = linear.constant.sext(wide), most = least;
  Z3_ast total = getNumber(least);
  for (auto &[part, coefficient] : linear.parts) {
    if (coefficient.getSignificantBits() > mostFactorBits)
      return nullptr;
    auto [low, high] = terms.getSignedBounds(part);
    if (coefficient.isNegative())
      std::swap(low, high);
    least += low.sext(wide) * coefficient.sext(wide);
    most += high.sext(wide) * coefficient.sext(wide);
    total = add(total, multiply(getNumber(coefficient), encode(part)));
  }
  return wrap(term, total, least, most);
}

Z3_ast IntegerEncoder::encodeOverflow(Term term) {
  Term lhs = term->operands[0], rhs = term->operands[1];
  if (isNonlinear(term) && !multiplies)
    return nullptr;
  bool isSigned = term->imm == core::NoSignedWrap;
  Z3_ast left = get(lhs, isSigned), right = get(rhs, isSigned);
  Z3_ast exact = term->op == Op::Add   ? add(left, right)
                 : term->op == Op::Sub ? subtract(left, right)
                                       : multiply(right, left);
  Z3_ast limit = power(lhs->width() - isSigned);
  return either(isNegative(isSigned ? add(exact, limit) : exact),
                Z3_mk_ge(z3, exact, limit));
}

/// Rounds down; the divisor is a positive constant.
Z3_ast IntegerEncoder::divide(Z3_ast value, Z3_ast divisor) {
  Z3_ast &quotient = quotients[{value, divisor}];
  if (quotient)
    return quotient;
  quotient = makeFresh(Z3_mk_int_sort(z3));
  Z3_ast rest = subtract(value, multiply(divisor, quotient));
  lemmas.push_back(
      both(Z3_mk_ge(z3, rest, number(0)), Z3_mk_lt(z3, rest, divisor)));
  return quotient;
}

/// Where the product wraps around, its value is left open.
Z3_ast IntegerEncoder::encodeProduct(Term term) {
  Z3_ast exact = number(1), value = makeFresh(Z3_mk_int_sort(z3));
  for (Term factor : term->operands)
    exact = multiply(exact, encode(factor));
  constrain(term, value);
  Z3_ast half = power(term->width() - 1);
  lemmas.push_back(Z3_mk_implies(
      z3, isWithin(exact, subtract(number(0), half), add(half, number(-1))),
      Z3_mk_eq(z3, value, exact)));
  return value;
}

/// Where the divisor is zero, or the result does not fit, it is left open.
Z3_ast IntegerEncoder::encodeAnyDivision(Term term) {
  bool isSigned = term->is(Op::SDiv) || term->is(Op::SRem);
  Z3_ast value = get(term->operands[0], isSigned);
  Z3_ast divisor = get(term->operands[1], isSigned);
  std::string name = isSigned ? "signed" : "unsigned";
  Z3_ast quotient = apply(name + "Quotient", term->width(), term->operands);
  Z3_ast rest = subtract(value, multiply(divisor, quotient));
  Z3_ast hasSign =
      Z3_mk_ite(z3, isNegative(value), Z3_mk_le(z3, rest, number(0)),
                Z3_mk_ge(z3, rest, number(0)));
  Z3_ast byZero = Z3_mk_eq(z3, divisor, number(0));
  lemmas.push_back(either(
      byZero,
      both(hasSign, Z3_mk_lt(z3, getMagnitude(rest), getMagnitude(divisor)))));

  Z3_ast exact = term->is(Op::SDiv) || term->is(Op::UDiv) ? quotient : rest;
  Z3_ast result = makeFresh(Z3_mk_int_sort(z3));
  constrain(term, result);
  lemmas.push_back(either(
      byZero,
      Z3_mk_eq(z3, result,
               Z3_mk_ite(z3, Z3_mk_ge(z3, exact, power(term->width() - 1)),
                         subtract(exact, power(term->width())), exact))));
  return result;
}

Z3_ast IntegerEncoder::encodeDivision(Term term) {
  Term lhs = term->operands[0], rhs = term->operands[1];
  if (term->op <= Op::SRem &&
      (rhs->isConstant() ? rhs->value.isNegative() : multiplies))
    return encodeAnyDivision(term);
  if (!rhs->isConstant() || !rhs->value.isStrictlyPositive())
    return nullptr;
  if (term->is(Op::LShr) || term->is(Op::AShr))
    return rhs->value.uge(term->width())
               ? nullptr
               : divide(get(lhs, term->is(Op::AShr)),
                        power(rhs->value.getZExtValue()));
  // A divisor of one has been simplified away, so every result fits.
  bool isSigned = term->is(Op::SDiv) || term->is(Op::SRem);
  Z3_ast value = get(lhs, isSigned), divisor = encode(rhs);
  Z3_ast quotient = divide(value, divisor);
  if (isSigned)
    quotient = Z3_mk_ite(z3,
                         both(isNegative(value),
                              Z3_mk_lt(z3, multiply(divisor, quotient), value)),
                         add(quotient, number(1)), quotient);
  return term->is(Op::SDiv) || term->is(Op::UDiv)
             ? quotient
             : subtract(value, multiply(divisor, quotient));
}

Z3_ast IntegerEncoder::encodeMask(Term term) {
  if (term->operands.size() != 2 || !term->operands[1]->isConstant())
    return nullptr;
  const APInt &mask = term->operands[1]->value;
  Z3_ast value = encode(term->operands[0]);
  if (term->is(Op::Xor))
    return mask.isAllOnes() ? subtract(number(-1), value) : nullptr;
  auto roundDown = [&](unsigned bits) {
    return multiply(power(bits), divide(value, power(bits)));
  };
  if (mask.isMask() && !mask.isAllOnes())
    return subtract(value, roundDown(mask.countr_one()));
  return (~mask).isMask() ? roundDown(mask.countr_zero()) : nullptr;
}

Z3_ast IntegerEncoder::encodeArithmetic(Term term) {
  if (term->kind == Kind::Sum)
    return encodeSum(term);
  if (term->kind == Kind::Product)
    return multiplies ? encodeProduct(term) : nullptr;
  if (core::isFloatOp(term->op))
    return nullptr;
  if (term->kind == Kind::Overflows)
    return encodeOverflow(term);
  Term first = term->operands[0];
  if (term->is(Op::Slt) || term->is(Op::Ult)) {
    Z3_ast left = get(first, term->is(Op::Slt));
    return Z3_mk_lt(z3, left, get(term->operands[1], term->is(Op::Slt)));
  }
  if (term->isBool() && term->is(Op::Trunc)) {
    Z3_ast value = encode(first);
    return Z3_mk_lt(z3, multiply(number(2), divide(value, number(2))), value);
  }
  if (term->isBool())
    return nullptr;
  switch (term->op) {
  case Op::ZExt:
  case Op::SExt:
    return get(first, term->is(Op::SExt));
  case Op::Trunc: {
    auto [least, most] = terms.getSignedBounds(first);
    return wrap(term, encode(first), least, most);
  }
  case Op::UDiv:
  case Op::SDiv:
  case Op::URem:
  case Op::SRem:
  case Op::LShr:
  case Op::AShr:
    return encodeDivision(term);
  case Op::And:
  case Op::Xor:
    return encodeMask(term);
  default:
    return nullptr;
  }
}

std::unique_ptr<Encoder> makeIntegerEncoder(Terms &terms, Z3_context z3,
                                            bool multiplies) {
  return std::make_unique<IntegerEncoder>(terms, z3, multiplies);
}

} // namespace lockstep::prover
