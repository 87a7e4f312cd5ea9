// The scalar ops of the core on concrete values, at any width.

#include "oracle/core/Evaluate.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APSInt.h"

#include <bit>
#include <cmath>

using llvm::APFloat;
using llvm::APInt;

namespace lockstep::core {

double toDouble(Type type, uint64_t bits) {
  if (type.kind == Kind::F64)
    return std::bit_cast<double>(bits);
  if (type.kind == Kind::F16)
    return APFloat(APFloat::IEEEhalf(), APInt(16, bits)).convertToDouble();
  return std::bit_cast<float>(
      static_cast<uint32_t>(type.kind == Kind::BF16 ? bits << 16 : bits));
}

static APInt convert(APFloat value, Type to, llvm::RoundingMode mode) {
  bool losesInfo;
  value.convert(to.floatSemantics(), mode, &losesInfo);
  return value.bitcastToAPInt();
}

uint64_t fromDouble(Type type, double value) {
  if (type.kind == Kind::F64)
    return std::bit_cast<uint64_t>(value);
  if (type.kind == Kind::F32)
    return std::bit_cast<uint32_t>(static_cast<float>(value));
  return convert(APFloat(value), type, APFloat::rmNearestTiesToEven)
      .getZExtValue();
}

using CheckedOp = APInt (APInt::*)(const APInt &, bool &) const;

static std::optional<APInt> wrap(CheckedOp asSigned, CheckedOp asUnsigned,
                                 unsigned flags, const APInt &lhs,
                                 const APInt &rhs) {
  bool signedWrap = false, unsignedWrap = false;
  APInt result = (lhs.*asUnsigned)(rhs, unsignedWrap);
  if (flags & NoSignedWrap)
    (void)(lhs.*asSigned)(rhs, signedWrap);
  if (signedWrap || (unsignedWrap && (flags & NoUnsignedWrap)))
    return std::nullopt;
  return result;
}

static std::optional<APInt> evaluateInteger(Op op, unsigned flags,
                                            unsigned width, const APInt &a,
                                            const APInt &b) {
  switch (op) {
  case Op::Add:
    return wrap(&APInt::sadd_ov, &APInt::uadd_ov, flags, a, b);
  case Op::Sub:
    return wrap(&APInt::ssub_ov, &APInt::usub_ov, flags, a, b);
  case Op::Mul:
    return wrap(&APInt::smul_ov, &APInt::umul_ov, flags, a, b);
  case Op::UDiv:
    return b.isZero() ? APInt::getAllOnes(width) : a.udiv(b);
  case Op::SDiv:
    if (b.isZero())
      return a.isNegative() ? APInt(width, 1) : APInt::getAllOnes(width);
    return a.sdiv(b);
  case Op::URem:
    return b.isZero() ? a : a.urem(b);
  case Op::SRem:
    return b.isZero() ? a : a.srem(b);
  case Op::And:
    return a & b;
  case Op::Or:
    return a | b;
  case Op::Xor:
    return a ^ b;
  case Op::Shl:
    return a.shl(b);
  case Op::LShr:
    return a.lshr(b);
  case Op::AShr:
    return a.ashr(b);
  case Op::Eq:
    return APInt(1, a == b);
  case Op::Ne:
    return APInt(1, a != b);
  case Op::Ult:
    return APInt(1, a.ult(b));
  case Op::Ule:
    return APInt(1, a.ule(b));
  case Op::Slt:
    return APInt(1, a.slt(b));
  case Op::Sle:
    return APInt(1, a.sle(b));
  case Op::ZExt:
    return a.zext(width);
  case Op::SExt:
    return a.sext(width);
  case Op::Trunc:
    return a.trunc(width);
  case Op::Clz:
    return APInt(width, a.countl_zero());
  case Op::Ctz:
    return APInt(width, a.countr_zero());
  case Op::Popcount:
    return APInt(width, a.popcount());
  default:
    llvm_unreachable("not an integer op");
  }
}

static double evaluateMath(MathFunction function, double x, double y) {
  using Unary = double (*)(double);
  // In the order of MathFunction.
  static constexpr Unary unary[] = {std::acos,
                                    std::acosh,
                                    std::asin,
                                    std::asinh,
                                    std::atan,
                                    std::atanh,
                                    std::cbrt,
                                    std::cos,
                                    std::cosh,
                                    std::erf,
                                    std::erfc,
                                    std::exp,
                                    std::exp2,
                                    std::expm1,
                                    std::log,
                                    std::log10,
                                    std::log1p,
                                    std::log2,
                                    [](double v) { return 1 / std::sqrt(v); },
                                    std::sin,
                                    std::sinh,
                                    std::tan,
                                    std::tanh};
  static_assert(std::size(unary) == static_cast<size_t>(MathFunction::Atan2));
  if (function < MathFunction::Atan2)
    return unary[static_cast<size_t>(function)](x);
  return function == MathFunction::Atan2 ? std::atan2(x, y) : std::pow(x, y);
}

/// The exponent's parity gives the sign, and a double may not keep it.
static double raiseToInteger(double base, const APInt &exponent) {
  double magnitude = std::pow(std::abs(base), exponent.signedRoundToDouble());
  return exponent[0] ? std::copysign(magnitude, base) : magnitude;
}

/// A double has over twice the precision of each narrower type, so rounding the
/// basic operations twice gives the correctly rounded result.
static double evaluateAsDouble(Op op, unsigned imm, Type type,
                               llvm::ArrayRef<APInt> operands) {
  double x = toDouble(type, operands.front().getZExtValue());
  auto function = static_cast<MathFunction>(imm);
  if (op == Op::Math && function == MathFunction::PowI)
    return raiseToInteger(x, operands.back());
  double y = toDouble(type, operands.back().getZExtValue());
  switch (op) {
  case Op::FAdd:
    return x + y;
  case Op::FSub:
    return x - y;
  case Op::FMul:
    return x * y;
  case Op::FDiv:
    return x / y;
  case Op::FRem:
    return std::fmod(x, y);
  case Op::FSqrt:
    return std::sqrt(x);
  default:
    return evaluateMath(function, x, y);
  }
}

std::optional<APInt> evaluate(Op op, unsigned flags, unsigned imm, Type from,
                              Type to, llvm::ArrayRef<APInt> operands) {
  const APInt &first = operands.front();
  if (isIntegerOp(op))
    return evaluateInteger(op, flags, to.width, first, operands.back());

  auto asFloat = [&](unsigned i) {
    return APFloat(from.floatSemantics(), operands[i]);
  };
  APInt signBit = APInt::getSignMask(to.width);
  switch (op) {
  case Op::Fma: {
    APFloat value = asFloat(0);
    value.fusedMultiplyAdd(asFloat(1), asFloat(2),
                           APFloat::rmNearestTiesToEven);
    return value.bitcastToAPInt();
  }
  case Op::FRound: {
    APFloat value = asFloat(0);
    value.roundToIntegral(static_cast<llvm::RoundingMode>(imm));
    return value.bitcastToAPInt();
  }
  case Op::FConvert:
    return convert(asFloat(0), to, static_cast<llvm::RoundingMode>(imm));
  case Op::FNeg:
    return first ^ signBit;
  case Op::FAbs:
    return first & ~signBit;
  case Op::CopySign:
    return (first & ~signBit) | (operands[1] & signBit);
  case Op::FCmp:
    static_assert(1 << APFloat::cmpLessThan == Less &&
                  1 << APFloat::cmpEqual == Equal &&
                  1 << APFloat::cmpGreaterThan == Greater &&
                  1 << APFloat::cmpUnordered == Unordered);
    return APInt(1, imm >> asFloat(0).compare(asFloat(1)) & 1);
  case Op::FToS:
  case Op::FToU: {
    llvm::APSInt result(to.width, /*isUnsigned=*/op == Op::FToU);
    bool isExact;
    if (asFloat(0).convertToInteger(result, APFloat::rmTowardZero, &isExact) &
        APFloat::opInvalidOp)
      return std::nullopt;
    return result;
  }
  case Op::SToF:
  case Op::UToF: {
    APFloat value(to.floatSemantics());
    value.convertFromAPInt(first, op == Op::SToF, APFloat::rmNearestTiesToEven);
    return value.bitcastToAPInt();
  }
  case Op::Bitcast:
    return first;
  default:
    return APInt(to.width,
                 fromDouble(to, evaluateAsDouble(op, imm, from, operands)));
  }
}

} // namespace lockstep::core
