// Terms as bit-vectors and IEEE floats.

#include "oracle/prove/solve/Encoder.h"
#include "oracle/prove/solve/Solver.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/ConstantRange.h"

using namespace llvm;

namespace lockstep::prover {

/// Up to this width, every integer op is cheap.
static constexpr unsigned easyWidth = 8;

static bool isHardFactor(const APInt &factor) {
  return factor.getBitWidth() > easyWidth && factor.abs().popcount() > 4;
}

bool isHard(Term term) {
  if (term->kind == Kind::Sum)
    return any_of(Linear(term).parts,
                  [](const auto &part) { return isHardFactor(part.second); });
  if (term->kind == Kind::Product)
    return term->width() > easyWidth;
  if (term->kind != Kind::Core && term->kind != Kind::Overflows)
    return false;
  return core::isFloatOp(term->op) ||
         (term->op >= Op::Mul && term->op <= Op::SRem &&
          term->operands[0]->width() > easyWidth);
}

namespace {

class BitEncoder final : public Encoder {
public:
  BitEncoder(Terms &terms, Z3_context z3, bool isExact)
      : Encoder(terms, z3), isExact(isExact) {}

private:
  Z3_sort getNumberSort(unsigned width) override {
    return Z3_mk_bv_sort(z3, width);
  }
  Z3_ast getNumber(const APInt &value) override {
    return Z3_mk_numeral(z3, toString(value, 10, false).c_str(),
                         getNumberSort(value.getBitWidth()));
  }
  Z3_ast encodeArithmetic(Term term) override;
  void constrain(Term term, Z3_ast ast) override;

  /// These two convert between Booleans and vectors of one bit.
  Z3_ast getBits(Term term);
  Z3_ast fromBits(Z3_ast bits, unsigned width);
  Z3_ast encodeSum(Term term);
  Z3_ast encodeInteger(Term term);
  Z3_ast encodeOverflow(Term term);
  Z3_ast countBits(Term term);
  Z3_sort getFloatSort(core::Type type);
  Z3_ast getRounding(unsigned mode);
  Z3_ast computeFloat(Term term, ArrayRef<Z3_ast> operands);
  Z3_ast encodeFloat(Term term);
  Z3_ast encodeFloatToInteger(Term term, Z3_ast value);

  const bool isExact;
};

} // namespace

Z3_ast BitEncoder::getBits(Term term) {
  if (!term->isBool())
    return encode(term);
  return Z3_mk_ite(z3, encode(term), getNumber({1, 1}), getNumber({1, 0}));
}

Z3_ast BitEncoder::fromBits(Z3_ast bits, unsigned width) {
  return width == 1 ? Z3_mk_eq(z3, bits, getNumber({1, 1})) : bits;
}

void BitEncoder::constrain(Term term, Z3_ast ast) {
  const ConstantRange &range = terms.getRange(term);
  if (range.isFullSet() || range.isEmptySet())
    return;
  Z3_ast offset = range.getLower().isZero()
                      ? ast
                      : Z3_mk_bvsub(z3, ast, getNumber(range.getLower()));
  lemmas.push_back(
      Z3_mk_bvult(z3, offset, getNumber(range.getUpper() - range.getLower())));
}

Z3_ast BitEncoder::encodeSum(Term term) {
  Linear linear(term);
  Z3_ast total = getNumber(linear.constant);
  for (auto &[part, coefficient] : linear.parts) {
    APInt size = coefficient.abs();
    Z3_ast scaled = encode(part);
    if (!isExact && isHardFactor(size))
      scaled = apply("scale", term->width(), {part, terms.constant(size)});
    else if (!size.isOne())
      scaled = Z3_mk_bvmul(z3, getNumber(size), scaled);
    total = (coefficient.isNegative() ? Z3_mk_bvsub : Z3_mk_bvadd)(z3, total,
                                                                   scaled);
  }
  return total;
}

Z3_ast BitEncoder::countBits(Term term) {
  unsigned width = term->width();
  Z3_ast value = getBits(term->operands[0]);
  Z3_ast count = getNumber({width, term->is(Op::Popcount) ? 0 : width});
  for (unsigned i = 0; i < width; ++i) {
    unsigned bit = term->is(Op::Ctz) ? width - 1 - i : i;
    Z3_ast one = Z3_mk_extract(z3, bit, bit, value);
    count = term->is(Op::Popcount)
                ? Z3_mk_bvadd(z3, count, Z3_mk_zero_ext(z3, width - 1, one))
                : Z3_mk_ite(z3, fromBits(one, 1),
                            getNumber({width, width - 1 - i}), count);
  }
  return count;
}

Z3_ast BitEncoder::encodeInteger(Term term) {
  using Binary = Z3_ast (*)(Z3_context, Z3_ast, Z3_ast);
  static constexpr std::pair<Op, Binary> binaries[] = {
      {Op::Mul, Z3_mk_bvmul},   {Op::UDiv, Z3_mk_bvudiv},
      {Op::SDiv, Z3_mk_bvsdiv}, {Op::URem, Z3_mk_bvurem},
      {Op::SRem, Z3_mk_bvsrem}, {Op::And, Z3_mk_bvand},
      {Op::Or, Z3_mk_bvor},     {Op::Xor, Z3_mk_bvxor},
      {Op::Shl, Z3_mk_bvshl},   {Op::LShr, Z3_mk_bvlshr},
      {Op::AShr, Z3_mk_bvashr}, {Op::Ult, Z3_mk_bvult},
      {Op::Slt, Z3_mk_bvslt}};
  Op op = term->kind == Kind::Product ? Op::Mul : term->op;
  unsigned from = term->operands[0]->width(), to = term->width();
  Z3_ast value = getBits(term->operands[0]);
  if (op == Op::ZExt || op == Op::SExt)
    return (op == Op::ZExt ? Z3_mk_zero_ext : Z3_mk_sign_ext)(z3, to - from,
                                                              value);
  if (op == Op::Trunc)
    return fromBits(Z3_mk_extract(z3, to - 1, 0, value), to);
  if (op >= Op::Clz)
    return fromBits(countBits(term), to);
  Binary make = find_if(binaries, [&](const auto &entry) {
                  return entry.first == op;
                })->second;
  for (Term operand : term->operands.drop_front())
    value = make(z3, value, getBits(operand));
  return op == Op::Ult || op == Op::Slt ? value : fromBits(value, to);
}

Z3_ast BitEncoder::encodeOverflow(Term term) {
  unsigned width = term->operands[0]->width();
  auto widen = [&](Z3_ast value) {
    return (term->imm == core::NoSignedWrap ? Z3_mk_sign_ext : Z3_mk_zero_ext)(
        z3, term->op == Op::Mul ? width : 1, value);
  };
  auto make = term->op == Op::Add   ? Z3_mk_bvadd
              : term->op == Op::Sub ? Z3_mk_bvsub
                                    : Z3_mk_bvmul;
  Z3_ast lhs = getBits(term->operands[0]), rhs = getBits(term->operands[1]);
  return Z3_mk_not(z3, Z3_mk_eq(z3, make(z3, widen(lhs), widen(rhs)),
                                widen(make(z3, lhs, rhs))));
}

Z3_sort BitEncoder::getFloatSort(core::Type type) {
  unsigned precision = APFloat::semanticsPrecision(type.floatSemantics());
  return Z3_mk_fpa_sort(z3, type.width - precision, precision);
}

Z3_ast BitEncoder::getRounding(unsigned mode) {
  switch (static_cast<RoundingMode>(mode)) {
  case RoundingMode::TowardZero:
    return Z3_mk_fpa_rtz(z3);
  case RoundingMode::TowardPositive:
    return Z3_mk_fpa_rtp(z3);
  case RoundingMode::TowardNegative:
    return Z3_mk_fpa_rtn(z3);
  case RoundingMode::NearestTiesToAway:
    return Z3_mk_fpa_rna(z3);
  default:
    return Z3_mk_fpa_rne(z3);
  }
}

/// For FToS and FToU, and for whether they overflow.
Z3_ast BitEncoder::encodeFloatToInteger(Term term, Z3_ast value) {
  bool isSigned = term->op == Op::FToS;
  unsigned width = term->kind == Kind::Overflows ? term->imm : term->width();
  core::Type type = term->fromType();
  Z3_ast toZero = Z3_mk_fpa_rtz(z3);
  Z3_ast whole = Z3_mk_fpa_round_to_integral(z3, toZero, value);
  // Past the type's range, the limit is an infinity.
  APFloat limit = scalbn(APFloat::getOne(type.floatSemantics()),
                         static_cast<int>(width - isSigned),
                         RoundingMode::NearestTiesToEven);
  auto toFloat = [&](const APFloat &number) {
    return Z3_mk_fpa_to_fp_bv(z3, getNumber(number.bitcastToAPInt()),
                              getFloatSort(type));
  };
  Z3_ast least = toFloat(isSigned ? -limit : APFloat(type.floatSemantics()));
  Z3_ast fits = both(Z3_mk_not(z3, Z3_mk_fpa_is_infinite(z3, value)),
                     both(Z3_mk_fpa_leq(z3, least, whole),
                          Z3_mk_fpa_lt(z3, whole, toFloat(limit))));
  if (term->kind == Kind::Overflows)
    return Z3_mk_not(z3, fits);
  Z3_ast bits = (isSigned ? Z3_mk_fpa_to_sbv : Z3_mk_fpa_to_ubv)(z3, toZero,
                                                                 whole, width);
  return fromBits(Z3_mk_ite(z3, fits, bits, getNumber({width, 0})), width);
}

Z3_ast BitEncoder::computeFloat(Term term, ArrayRef<Z3_ast> operands) {
  Z3_ast nearest = Z3_mk_fpa_rne(z3), first = operands.front();
  Z3_sort sort = getFloatSort(term->toType());
  switch (term->op) {
  case Op::FAdd:
    return Z3_mk_fpa_add(z3, nearest, first, operands[1]);
  case Op::FMul:
    return Z3_mk_fpa_mul(z3, nearest, first, operands[1]);
  case Op::FDiv:
    return Z3_mk_fpa_div(z3, nearest, first, operands[1]);
  case Op::FRound:
    return Z3_mk_fpa_round_to_integral(z3, getRounding(term->imm), first);
  case Op::FConvert:
    return Z3_mk_fpa_to_fp_float(z3, getRounding(term->imm), first, sort);
  case Op::SToF:
    return Z3_mk_fpa_to_fp_signed(z3, nearest, first, sort);
  case Op::UToF:
    return Z3_mk_fpa_to_fp_unsigned(z3, nearest, first, sort);
  default:
    // Z3 has had faults in fused products and roots, and lacks the rest.
    return nullptr;
  }
}

Z3_ast BitEncoder::encodeFloat(Term term) {
  Asts operands;
  for (Term operand : term->operands)
    operands.push_back(
        term->from == core::Kind::Int ||
                operand->sort != term->operands[0]->sort
            ? getBits(operand)
            : Z3_mk_fpa_to_fp_bv(z3, encode(operand),
                                 getFloatSort(term->fromType())));
  if (term->op == Op::FToS || term->op == Op::FToU)
    return encodeFloatToInteger(term, operands[0]);
  Z3_ast value = computeFloat(term, operands);
  if (!value)
    return nullptr;
  core::Type type = term->toType();
  Z3_ast bits = makeFresh(getNumberSort(type.width));
  lemmas.push_back(Z3_mk_ite(
      z3, Z3_mk_fpa_is_nan(z3, value),
      Z3_mk_eq(z3, bits, getNumber(getCanonicalNaN(type))),
      Z3_mk_eq(z3, Z3_mk_fpa_to_fp_bv(z3, bits, getFloatSort(type)), value)));
  return bits;
}

Z3_ast BitEncoder::encodeArithmetic(Term term) {
  if (term->kind == Kind::Sum)
    return encodeSum(term);
  if (!isExact && isHard(term))
    return nullptr;
  if (core::isFloatOp(term->op))
    return encodeFloat(term);
  return term->kind == Kind::Overflows ? encodeOverflow(term)
                                       : encodeInteger(term);
}

std::unique_ptr<Encoder> makeBitEncoder(Terms &terms, Z3_context z3,
                                        bool isExact) {
  return std::make_unique<BitEncoder>(terms, z3, isExact);
}

} // namespace lockstep::prover
