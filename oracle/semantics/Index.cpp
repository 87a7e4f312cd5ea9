// The `index` dialect.

#include "oracle/semantics/Dialects.h"
#include "oracle/semantics/Integers.h"

#include "mlir/Dialect/Index/IR/IndexOps.h"

using namespace mlir;

namespace lockstep {

using core::Op;

template <typename OpT>
static void addShift(Semantics &semantics, Op code) {
  addBinary<OpT>(semantics, [=](Lowering &b, Val value, Val amount) {
    return shift(b, code, value, amount);
  });
}

void addIndexSemantics(Semantics &semantics) {
  addBinary<index::AddOp>(semantics, Op::Add);
  addBinary<index::SubOp>(semantics, Op::Sub);
  addBinary<index::MulOp>(semantics, Op::Mul);
  addBinary<index::AndOp>(semantics, Op::And);
  addBinary<index::OrOp>(semantics, Op::Or);
  addBinary<index::XOrOp>(semantics, Op::Xor);
  addBinary<index::DivSOp>(semantics, Division::Signed);
  addBinary<index::DivUOp>(semantics, Division::Unsigned);
  addBinary<index::CeilDivSOp>(semantics, Division::SignedCeil);
  addBinary<index::CeilDivUOp>(semantics, Division::UnsignedCeil);
  addBinary<index::FloorDivSOp>(semantics, Division::SignedFloor);
  addBinary<index::RemSOp>(semantics, Division::SignedRemainder);
  addBinary<index::RemUOp>(semantics, Division::UnsignedRemainder);
  addBinary<index::MaxSOp>(semantics, &Lowering::smax);
  addBinary<index::MaxUOp>(semantics, &Lowering::umax);
  addBinary<index::MinSOp>(semantics, &Lowering::smin);
  addBinary<index::MinUOp>(semantics, &Lowering::umin);
  addShift<index::ShlOp>(semantics, Op::Shl);
  addShift<index::ShrSOp>(semantics, Op::AShr);
  addShift<index::ShrUOp>(semantics, Op::LShr);
  addResize<index::CastSOp>(semantics, true);
  addResize<index::CastUOp>(semantics, false);

  semantics.add<index::CmpOp>([](index::CmpOp op, Lowering &b) {
    // The two dialects spell their predicates alike.
    auto predicate = arith::symbolizeCmpIPredicate(stringifyEnum(op.getPred()));
    return compare(b, *predicate, b.get(op.getLhs()), b.get(op.getRhs()));
  });
  semantics.add<index::ConstantOp>([](index::ConstantOp op, Lowering &b) {
    return b.index(op.getValue().getSExtValue());
  });
  semantics.add<index::BoolConstantOp>(
      [](index::BoolConstantOp op, Lowering &b) {
        return b.boolean(op.getValue());
      });
  semantics.add<index::SizeOfOp>([](index::SizeOfOp, Lowering &b) {
    return b.index(b.indexType().width);
  });
}

} // namespace lockstep
