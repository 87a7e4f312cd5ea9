// The `math` dialect.

#include "oracle/semantics/Dialects.h"
#include "oracle/semantics/Scalar.h"
#include "oracle/semantics/Semantics.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using lockstep::core::MathFunction;

namespace lockstep {

using core::Op;

template <typename OpT, typename Imm = unsigned>
static void addOp(Semantics &semantics, Op code, Imm imm = {}) {
  semantics.addElementwise<OpT>([=](OpT op, Lowering &b) {
    return lowerFloatOp(b, op, code, static_cast<unsigned>(imm));
  });
}

/// For a float op whose meaning is `meaning(b, operands)`, whatever its flags.
template <typename OpT, typename F>
static void addExact(Semantics &semantics, F meaning) {
  semantics.addElementwise<OpT>([=](OpT op, Lowering &b) {
    return withFastMath(
        b, op, b.getAll(op->getOperands()),
        [&](ValRange operands, unsigned) { return meaning(b, operands); });
  });
}

static Val isFinite(Lowering &b, Val value) {
  return !(isInfinite(b, value) | b.isNaN(value));
}

static Val isNormal(Lowering &b, Val value) {
  core::Type type = value.type();
  Val least = b.constant(
      type,
      APFloat::getSmallestNormalized(type.floatSemantics()).bitcastToAPInt());
  return isFinite(b, value) & b.fcmp(core::Greater | core::Equal,
                                     b.emit(Op::FAbs, type, value), least);
}

static Val lowerIntegerPower(math::IPowIOp op, Lowering &b) {
  auto [base, exponent] = b.operands<2>(op);
  b.require(exponent >= 0 || base != 0, "zero to a negative power");
  Val one = base.like(1);
  Val power =
      b.fold(b.index(base.type().width), {one, base, exponent},
             [&](Val, ValRange state) {
               Val result = state[0], square = state[1], bits = state[2];
               return Vals{b.select((bits & 1) != 0, result * square, result),
                           square * square, b.binary(Op::LShr, bits, one)};
             })[0];
  // One over a power rounds to zero, unless the base is 1 or -1.
  return b.select((exponent < 0) & (base != 1) & (base != -1), base.like(0),
                  power);
}

void addMathSemantics(Semantics &semantics) {
  addOp<math::AcosOp>(semantics, Op::Math, MathFunction::Acos);
  addOp<math::AcoshOp>(semantics, Op::Math, MathFunction::Acosh);
  addOp<math::AsinOp>(semantics, Op::Math, MathFunction::Asin);
  addOp<math::AsinhOp>(semantics, Op::Math, MathFunction::Asinh);
  addOp<math::AtanOp>(semantics, Op::Math, MathFunction::Atan);
  addOp<math::Atan2Op>(semantics, Op::Math, MathFunction::Atan2);
  addOp<math::AtanhOp>(semantics, Op::Math, MathFunction::Atanh);
  addOp<math::CbrtOp>(semantics, Op::Math, MathFunction::Cbrt);
  addOp<math::CosOp>(semantics, Op::Math, MathFunction::Cos);
  addOp<math::CoshOp>(semantics, Op::Math, MathFunction::Cosh);
  addOp<math::ErfOp>(semantics, Op::Math, MathFunction::Erf);
  addOp<math::ErfcOp>(semantics, Op::Math, MathFunction::Erfc);
  addOp<math::ExpOp>(semantics, Op::Math, MathFunction::Exp);
  addOp<math::Exp2Op>(semantics, Op::Math, MathFunction::Exp2);
  addOp<math::ExpM1Op>(semantics, Op::Math, MathFunction::Expm1);
  addOp<math::FPowIOp>(semantics, Op::Math, MathFunction::PowI);
  addOp<math::LogOp>(semantics, Op::Math, MathFunction::Log);
  addOp<math::Log10Op>(semantics, Op::Math, MathFunction::Log10);
  addOp<math::Log1pOp>(semantics, Op::Math, MathFunction::Log1p);
  addOp<math::Log2Op>(semantics, Op::Math, MathFunction::Log2);
  addOp<math::PowFOp>(semantics, Op::Math, MathFunction::Pow);
  addOp<math::RsqrtOp>(semantics, Op::Math, MathFunction::Rsqrt);
  addOp<math::SinOp>(semantics, Op::Math, MathFunction::Sin);
  addOp<math::SinhOp>(semantics, Op::Math, MathFunction::Sinh);
  addOp<math::TanOp>(semantics, Op::Math, MathFunction::Tan);
  addOp<math::TanhOp>(semantics, Op::Math, MathFunction::Tanh);
  semantics.addElementwise<math::SincosOp>([](math::SincosOp op, Lowering &b) {
    return Vals{
        lowerFloatOp(b, op, Op::Math, static_cast<unsigned>(MathFunction::Sin)),
        lowerFloatOp(b, op, Op::Math,
                     static_cast<unsigned>(MathFunction::Cos))};
  });

  addOp<math::AbsFOp>(semantics, Op::FAbs);
  addOp<math::CopySignOp>(semantics, Op::CopySign);
  addOp<math::FmaOp>(semantics, Op::Fma);
  addOp<math::SqrtOp>(semantics, Op::FSqrt);
  addOp<math::CeilOp>(semantics, Op::FRound,
                      llvm::RoundingMode::TowardPositive);
  addOp<math::FloorOp>(semantics, Op::FRound,
                       llvm::RoundingMode::TowardNegative);
  addOp<math::TruncOp>(semantics, Op::FRound, llvm::RoundingMode::TowardZero);
  addOp<math::RoundOp>(semantics, Op::FRound,
                       llvm::RoundingMode::NearestTiesToAway);
  addOp<math::RoundEvenOp>(semantics, Op::FRound,
                           llvm::RoundingMode::NearestTiesToEven);
  addExact<math::IsNaNOp>(
      semantics, [](Lowering &b, ValRange x) { return b.isNaN(x[0]); });
  addExact<math::IsInfOp>(
      semantics, [](Lowering &b, ValRange x) { return isInfinite(b, x[0]); });
  addExact<math::IsFiniteOp>(
      semantics, [](Lowering &b, ValRange x) { return isFinite(b, x[0]); });
  addExact<math::IsNormalOp>(
      semantics, [](Lowering &b, ValRange x) { return isNormal(b, x[0]); });
  addExact<math::ClampFOp>(semantics, [](Lowering &b, ValRange x) {
    Val value = x[0], least = x[1], most = x[2];
    Val clamped =
        combine(b, arith::AtomicRMWKind::maximumf,
                combine(b, arith::AtomicRMWKind::minimumf, value, most), least);
    return b.poisonIf(b.fcmp(core::Greater, least, most), clamped);
  });

  addOp<math::CountLeadingZerosOp>(semantics, Op::Clz);
  addOp<math::CountTrailingZerosOp>(semantics, Op::Ctz);
  addOp<math::CtPopOp>(semantics, Op::Popcount);
  semantics.addElementwise<math::IPowIOp>(lowerIntegerPower);
  semantics.addElementwise<math::AbsIOp>([](math::AbsIOp op, Lowering &b) {
    Val value = b.get(op.getOperand());
    return b.select(value < 0, -value, value);
  });
}

} // namespace lockstep
