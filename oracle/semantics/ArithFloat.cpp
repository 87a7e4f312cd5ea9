// The float ops of `arith`.

#include "oracle/semantics/Dialects.h"
#include "oracle/semantics/Scalar.h"
#include "oracle/semantics/Semantics.h"
#include "oracle/semantics/SmallFloats.h"

using namespace mlir;

namespace lockstep {

using core::Op;

template <typename OpT>
static void addFloatOp(Semantics &semantics, Op code) {
  semantics.addElementwise<OpT>(
      [=](OpT op, Lowering &b) { return lowerFloatOp(b, op, code); });
}

template <typename OpT>
static void addExtreme(Semantics &semantics, arith::AtomicRMWKind kind) {
  semantics.addElementwise<OpT>([=](OpT op, Lowering &b) {
    return withFastMath(b, op, b.operands<2>(op),
                        [&](ValRange operands, unsigned) {
                          return combine(b, kind, operands[0], operands[1]);
                        });
  });
}

static unsigned getRelations(arith::CmpFPredicate predicate) {
  using namespace core;
  // In the order of the predicates: false, six ordered ones, and `ord`; then
  // the same six unordered, `uno`, and true.
  constexpr unsigned ordered[] = {
      0,    Equal,        Greater,        Greater | Equal,
      Less, Less | Equal, Less | Greater, Less | Equal | Greater};
  auto number = static_cast<unsigned>(predicate);
  if (predicate <= arith::CmpFPredicate::ORD)
    return ordered[number];
  if (predicate <= arith::CmpFPredicate::UNE)
    return ordered[number - 7] | Unordered;
  return predicate == arith::CmpFPredicate::UNO ? Unordered
                                                : ordered[7] | Unordered;
}

static llvm::RoundingMode getRounding(std::optional<arith::RoundingMode> mode) {
  switch (mode.value_or(arith::RoundingMode::to_nearest_even)) {
  case arith::RoundingMode::to_nearest_even:
    return llvm::RoundingMode::NearestTiesToEven;
  case arith::RoundingMode::downward:
    return llvm::RoundingMode::TowardNegative;
  case arith::RoundingMode::upward:
    return llvm::RoundingMode::TowardPositive;
  case arith::RoundingMode::toward_zero:
    return llvm::RoundingMode::TowardZero;
  case arith::RoundingMode::to_nearest_away:
    return llvm::RoundingMode::NearestTiesToAway;
  }
  llvm_unreachable("unknown rounding mode");
}

static Val convert(Operation *op, Lowering &b, llvm::RoundingMode mode) {
  Type from = op->getOperand(0).getType(), to = op->getResult(0).getType();
  if (!isSmallFloat(from) && !isSmallFloat(to))
    return lowerFloatOp(b, op, Op::FConvert, static_cast<unsigned>(mode));
  auto flags = cast<arith::ArithFastMathInterface>(op).getFastMathFlagsAttr();
  if (mode != getRounding({}) ||
      (flags && flags.getValue() != arith::FastMathFlags::none))
    b.unsupported(op,
                  "a float of at most 8 bits, with flags or a rounding mode");
  Val value = b.get(op->getOperand(0));
  if (isSmallFloat(from))
    value = widenSmallFloat(b, value, from);
  if (isSmallFloat(to))
    return roundToSmallFloat(b, value, to);
  return value.type() == b.resultType(op)
             ? value
             : b.emit(Op::FConvert, b.resultType(op), value, 0,
                      static_cast<unsigned>(mode));
}

void addArithFloatSemantics(Semantics &semantics) {
  addFloatOp<arith::AddFOp>(semantics, Op::FAdd);
  addFloatOp<arith::SubFOp>(semantics, Op::FSub);
  addFloatOp<arith::MulFOp>(semantics, Op::FMul);
  addFloatOp<arith::DivFOp>(semantics, Op::FDiv);
  addFloatOp<arith::RemFOp>(semantics, Op::FRem);
  addFloatOp<arith::NegFOp>(semantics, Op::FNeg);
  addFloatOp<arith::SIToFPOp>(semantics, Op::SToF);
  addFloatOp<arith::UIToFPOp>(semantics, Op::UToF);
  addFloatOp<arith::FPToSIOp>(semantics, Op::FToS);
  addFloatOp<arith::FPToUIOp>(semantics, Op::FToU);
  addExtreme<arith::MaximumFOp>(semantics, arith::AtomicRMWKind::maximumf);
  addExtreme<arith::MinimumFOp>(semantics, arith::AtomicRMWKind::minimumf);
  addExtreme<arith::MaxNumFOp>(semantics, arith::AtomicRMWKind::maxnumf);
  addExtreme<arith::MinNumFOp>(semantics, arith::AtomicRMWKind::minnumf);

  semantics.addElementwise<arith::CmpFOp>([](arith::CmpFOp op, Lowering &b) {
    return lowerFloatOp(b, op, Op::FCmp, getRelations(op.getPredicate()));
  });
  constexpr auto conversion = Semantics::Style::Conversion;
  semantics.add<arith::BitcastOp>(
      [](Operation *op, Lowering &b) {
        return lowerFloatOp(b, op, Op::Bitcast);
      },
      conversion);
  semantics.add<arith::ExtFOp>(
      [](Operation *op, Lowering &b) {
        return convert(op, b, getRounding({}));
      },
      conversion);
  semantics.add<arith::TruncFOp>(
      [](arith::TruncFOp op, Lowering &b) {
        return convert(op, b, getRounding(op.getRoundingmode()));
      },
      conversion);
}

} // namespace lockstep
