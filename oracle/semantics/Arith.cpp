// The integer ops of `arith`, with its constants and `select`.

#include "oracle/core/Disputed.h"
#include "oracle/semantics/Dialects.h"
#include "oracle/semantics/Integers.h"

using namespace mlir;

namespace lockstep {

using core::Op;

static unsigned getWrapFlags(arith::ArithIntegerOverflowFlagsInterface op) {
  return op.hasNoSignedWrap() * core::NoSignedWrap |
         op.hasNoUnsignedWrap() * core::NoUnsignedWrap;
}

template <typename OpT>
static void addWrapping(Semantics &semantics, Op code) {
  semantics.addElementwise<OpT>([=](OpT op, Lowering &b) {
    auto [lhs, rhs] = b.operands<2>(op);
    bool hasFlags = op.getOverflowFlags() != arith::IntegerOverflowFlags::none;
    unsigned flags = hasFlags ? getWrapFlags(op) : 0;
    // This is what a product in an affine expression is lowered to.
    if (code == Op::Mul && flags == core::NoSignedWrap &&
        op.getType().isIndex())
      flags |= core::InAffineExpr;
    return b.binary(code, lhs, rhs, flags);
  });
}

/// Poison unless `undo(result, isSigned)` gives `original` back, in each
/// signedness whose wrapping the op forbids.
static Val checkWrap(Lowering &b, arith::ArithIntegerOverflowFlagsInterface op,
                     Val original, Val result,
                     function_ref<Val(Val, bool)> undo) {
  Val wraps = b.boolean(false);
  if (op.hasNoSignedWrap())
    wraps = wraps | (undo(result, true) != original);
  if (op.hasNoUnsignedWrap())
    wraps = wraps | (undo(result, false) != original);
  return b.poisonIf(wraps, result);
}

template <typename OpT>
static void addExactDivision(Semantics &semantics, Division kind,
                             Op remainder) {
  semantics.addElementwise<OpT>([=](OpT op, Lowering &b) {
    auto [lhs, rhs] = b.operands<2>(op);
    Val quotient = divide(b, kind, lhs, rhs);
    return op.getIsExact()
               ? b.poisonIf(b.binary(remainder, lhs, rhs) != 0, quotient)
               : quotient;
  });
}

template <typename OpT>
static void addRightShift(Semantics &semantics, Op code) {
  semantics.addElementwise<OpT>([=](OpT op, Lowering &b) {
    auto [value, amount] = b.operands<2>(op);
    Val result = shift(b, code, value, amount);
    return op.getIsExact()
               ? b.poisonIf(b.binary(Op::Shl, result, amount) != value, result)
               : result;
  });
}

template <typename OpT>
static void addExtendedProduct(Semantics &semantics, bool isSigned) {
  semantics.addElementwise<OpT>([=](OpT op, Lowering &b) {
    auto [lhs, rhs] = b.operands<2>(op);
    core::Type type = lhs.type(), doubled = core::Type::integer(2 * type.width);
    Val product =
        b.resize(lhs, doubled, isSigned) * b.resize(rhs, doubled, isSigned);
    Val high = b.binary(Op::LShr, product, product.like(type.width));
    return Vals{lhs * rhs, b.resize(high, type, false)};
  });
}

static Vals lowerSelect(arith::SelectOp op, Lowering &b) {
  const core::Port &port = b.getPort(op.getType());
  const core::Port &conditionPort = b.getPort(op.getCondition().getType());
  if (conditionPort.opaque || conditionPort.isUnranked())
    return b.uninterpreted(op);
  Val condition = b.get(op.getCondition());
  if (port.form == core::Port::Form::Scalar)
    return {b.select(condition, b.get(op.getTrueValue()),
                     b.get(op.getFalseValue()))};

  Vals ifTrue = b.getAll(op.getTrueValue()),
       ifFalse = b.getAll(op.getFalseValue());
  bool hasOneShape = port.form == core::Port::Form::Array &&
                     !llvm::is_contained(port.sizes, core::dynamic);
  if (!conditionPort.isArray() && !hasOneShape) {
    if (port.form == core::Port::Form::Array)
      for (auto [size, other] : llvm::zip_equal(b.getSizes(op.getTrueValue()),
                                                b.getSizes(op.getFalseValue())))
        b.require(size == other, LOCKSTEP_DISPUTED("operands differ in shape"));
    for (auto [part, other] : llvm::zip_equal(ifTrue, ifFalse))
      part = b.select(condition, part, other);
    return ifTrue;
  }
  Vals sizes = b.getSizes(op.getTrueValue());
  for (Value operand : op->getOperands())
    for (auto [size, other] : llvm::zip(sizes, b.getSizes(operand)))
      b.require(size == other, "operands differ in shape");
  return {b.generate(sizes, [&](ValRange at) {
    return b.select(conditionPort.isArray() ? b.extract(condition, at)
                                            : condition,
                    b.extract(ifTrue[0], at), b.extract(ifFalse[0], at));
  })};
}

void addArithSemantics(Semantics &semantics) {
  semantics.add<arith::ConstantOp>([](arith::ConstantOp op, Lowering &b) {
    std::optional<Val> value = b.getConstant(op.getValue());
    return value ? Vals{*value} : b.uninterpreted(op);
  });
  semantics.addStructural<arith::SelectOp>(lowerSelect);

  addWrapping<arith::AddIOp>(semantics, Op::Add);
  addWrapping<arith::SubIOp>(semantics, Op::Sub);
  addWrapping<arith::MulIOp>(semantics, Op::Mul);
  addExtendedProduct<arith::MulSIExtendedOp>(semantics, true);
  addExtendedProduct<arith::MulUIExtendedOp>(semantics, false);
  addBinary<arith::AddUIExtendedOp>(semantics,
                                    [](Lowering &b, Val lhs, Val rhs) {
                                      Val sum = lhs + rhs;
                                      return Vals{sum, b.ult(sum, lhs)};
                                    });

  addExactDivision<arith::DivUIOp>(semantics, Division::Unsigned, Op::URem);
  addExactDivision<arith::DivSIOp>(semantics, Division::Signed, Op::SRem);
  addBinary<arith::CeilDivUIOp>(semantics, Division::UnsignedCeil);
  addBinary<arith::CeilDivSIOp>(semantics, Division::SignedCeil);
  addBinary<arith::FloorDivSIOp>(semantics, Division::SignedFloor);
  addBinary<arith::RemUIOp>(semantics, Division::UnsignedRemainder);
  addBinary<arith::RemSIOp>(semantics, Division::SignedRemainder);

  addBinary<arith::AndIOp>(semantics, Op::And);
  addBinary<arith::OrIOp>(semantics, Op::Or);
  addBinary<arith::XOrIOp>(semantics, Op::Xor);
  addRightShift<arith::ShRUIOp>(semantics, Op::LShr);
  addRightShift<arith::ShRSIOp>(semantics, Op::AShr);
  semantics.addElementwise<arith::ShLIOp>([](arith::ShLIOp op, Lowering &b) {
    auto [value, amount] = b.operands<2>(op);
    return checkWrap(b, op, value, shift(b, Op::Shl, value, amount),
                     [&](Val result, bool isSigned) {
                       return b.binary(isSigned ? Op::AShr : Op::LShr, result,
                                       amount);
                     });
  });

  addBinary<arith::MaxSIOp>(semantics, &Lowering::smax);
  addBinary<arith::MaxUIOp>(semantics, &Lowering::umax);
  addBinary<arith::MinSIOp>(semantics, &Lowering::smin);
  addBinary<arith::MinUIOp>(semantics, &Lowering::umin);
  semantics.addElementwise<arith::CmpIOp>([](arith::CmpIOp op, Lowering &b) {
    auto [lhs, rhs] = b.operands<2>(op);
    return compare(b, op.getPredicate(), lhs, rhs);
  });

  addResize<arith::ExtUIOp>(semantics, false);
  addResize<arith::ExtSIOp>(semantics, true);
  addResize<arith::IndexCastUIOp>(semantics, false);
  addResize<arith::IndexCastOp>(semantics, true);
  semantics.addElementwise<arith::TruncIOp>(
      [](arith::TruncIOp op, Lowering &b) {
        Val value = b.get(op.getIn());
        return checkWrap(b, op, value, b.resize(value, b.resultType(op), false),
                         [&](Val result, bool isSigned) {
                           return b.resize(result, value.type(), isSigned);
                         });
      });
}

} // namespace lockstep
