// The `affine` dialect, but for its vector accesses.

#include "oracle/semantics/Access.h"
#include "oracle/semantics/Dialects.h"
#include "oracle/semantics/Loops.h"
#include "oracle/semantics/Scalar.h"
#include "oracle/semantics/Semantics.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"

using namespace mlir;
using namespace mlir::affine;

namespace lockstep {

using core::Op;

static Val exactly(Op op, Val lhs, Val rhs) {
  return lhs.builder->binary(op, lhs, rhs,
                             core::NoSignedWrap | core::InAffineExpr);
}

Val Lowering::evaluate(AffineExpr expr, ValRange operands, unsigned numDims) {
  if (auto number = dyn_cast<AffineConstantExpr>(expr))
    return index(number.getValue());
  if (auto dimension = dyn_cast<AffineDimExpr>(expr))
    return operands[dimension.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return operands[numDims + symbol.getPosition()];

  auto binary = cast<AffineBinaryOpExpr>(expr);
  Val lhs = evaluate(binary.getLHS(), operands, numDims);
  Val rhs = evaluate(binary.getRHS(), operands, numDims);
  if (expr.getKind() == AffineExprKind::Add)
    return exactly(Op::Add, lhs, rhs);
  if (expr.getKind() == AffineExprKind::Mul)
    return exactly(Op::Mul, lhs, rhs);
  require(rhs > 0, "affine divisor is not positive");
  if (expr.getKind() == AffineExprKind::Mod)
    return floorMod(lhs, rhs);
  return expr.getKind() == AffineExprKind::FloorDiv ? floorDiv(lhs, rhs)
                                                    : ceilDiv(lhs, rhs);
}

Vals Lowering::evaluate(AffineMap map, ValRange operands) {
  return llvm::map_to_vector<4>(map.getResults(), [&](AffineExpr expr) {
    return evaluate(expr, operands, map.getNumDims());
  });
}

static Vals apply(Lowering &b, AffineMap map, ValueRange operands) {
  return b.evaluate(map, b.getAll(operands));
}

static Val getExtreme(Lowering &b, bool isMaximum, AffineMap map,
                      ValueRange operands) {
  Vals values = apply(b, map, operands);
  if (values.empty())
    return b.poison(b.indexType());
  Val result = values.front();
  for (Val value : llvm::drop_begin(values))
    result = isMaximum ? b.smax(result, value) : b.smin(result, value);
  return result;
}

/// The step of an affine loop is part of its affine arithmetic.
static void assumeRoomToStep(Lowering &b, Val index, Val step) {
  if (step.asConstant() == 1)
    return;
  Val largest =
      b.constant(index.type(), APInt::getSignedMaxValue(index.type().width));
  b.assume(NoIndexOverflow, index <= largest - step);
}

static Vals lowerFor(AffineForOp op, Lowering &b) {
  Val lower =
      getExtreme(b, true, op.getLowerBoundMap(), op.getLowerBoundOperands());
  Val upper =
      getExtreme(b, false, op.getUpperBoundMap(), op.getUpperBoundOperands());
  Val step = b.index(op.getStepAsInt());
  b.require(step > 0, "step is not positive");
  return b.loop(lower, upper, step, b.getAll(op.getInits()),
                [&](Val index, ValRange carried) {
                  assumeRoomToStep(b, index, step);
                  return b.region(op.getRegion(), prepend(index, carried));
                });
}

static Vals lowerIf(AffineIfOp op, Lowering &b) {
  IntegerSet set = op.getIntegerSet();
  Vals operands = b.getAll(op.getOperands());
  Val holds = b.boolean(true);
  for (auto [i, constraint] : llvm::enumerate(set.getConstraints())) {
    Val value = b.evaluate(constraint, operands, set.getNumDims());
    holds = holds & (set.isEq(i) ? value == 0 : value >= 0);
  }
  return b.ifElse(
      holds, [&] { return b.region(op.getThenRegion()); },
      [&] { return b.region(op.getElseRegion()); });
}

static Vals lowerParallel(AffineParallelOp op, Lowering &b) {
  Vals lower, upper, initial, steps = b.indices(op.getSteps());
  for (auto [d, step] : llvm::enumerate(steps)) {
    lower.push_back(getExtreme(b, true, op.getLowerBoundMap(d),
                               op.getLowerBoundsOperands()));
    upper.push_back(getExtreme(b, false, op.getUpperBoundMap(d),
                               op.getUpperBoundsOperands()));
    b.require(step > 0, "step is not positive");
  }
  SmallVector<arith::AtomicRMWKind> kinds;
  for (auto [kind, type] :
       llvm::zip_equal(op.getReductions(), op.getResultTypes())) {
    const core::Port &port = b.getPort(type);
    if (port.form != core::Port::Form::Scalar || port.opaque)
      return b.unsupported(op, "it reduces values that are not scalars");
    kinds.push_back(
        static_cast<arith::AtomicRMWKind>(cast<IntegerAttr>(kind).getInt()));
    initial.push_back(getIdentity(b, kinds.back(), port.element));
  }
  return parallelNest(
      b, lower, upper, steps, initial, [&](ValRange indices, ValRange carried) {
        for (auto [index, step] : llvm::zip_equal(indices, steps))
          assumeRoomToStep(b, index, step);
        Vals yielded = b.region(op.getRegion(), indices);
        for (auto [value, kind, total] :
             llvm::zip_equal(yielded, kinds, carried))
          value = combine(b, kind, total, value);
        return yielded;
      });
}

/// Zero, unless the index is outside its outer bound. Folders may lean on that
/// bound but lowerings ignore it, so passing it counts as an overflow.
static Val checkOuterBound(Lowering &b, Val index, Val bound) {
  Val least =
      b.constant(b.indexType(), APInt::getSignedMinValue(b.indexType().width));
  Val inside = (index >= 0) & (index < bound);
  return exactly(Op::Sub, b.index(0), b.select(inside, b.index(0), least));
}

static Vals lowerDelinearize(AffineDelinearizeIndexOp op, Lowering &b) {
  Vals basis = b.getAll(op.getMixedBasis());
  Val product = b.index(1);
  for (Val size : basis) {
    b.require(size > 0, "basis is not positive");
    product = exactly(Op::Mul, product, size);
  }
  b.demand(product, "the product of the basis overflows");

  Vals indices(op.getNumResults());
  Val rest = b.get(op.getLinearIndex());
  for (auto [index, size] : llvm::zip(llvm::reverse(llvm::drop_begin(indices)),
                                      llvm::reverse(basis))) {
    index = b.floorMod(rest, size);
    rest = b.floorDiv(rest, size);
  }
  indices[0] = rest;
  if (op.hasOuterBound()) {
    Val zero = checkOuterBound(b, rest, basis[0]);
    for (Val &index : indices)
      index = index + zero;
  }
  return indices;
}

static Val lowerLinearize(AffineLinearizeIndexOp op, Lowering &b) {
  Vals indices = b.getAll(op.getMultiIndex()),
       basis = b.getAll(op.getMixedBasis());
  ValRange inner = ValRange(basis).take_back(indices.size() - 1);
  Vals strides(indices.size(), b.index(1));
  Val sum = b.index(0), overlaps = b.boolean(false);
  for (size_t d = indices.size() - 1; d; --d) {
    strides[d - 1] = exactly(Op::Mul, strides[d], inner[d - 1]);
    if (op.getDisjoint())
      overlaps = overlaps | (indices[d] < 0) | (indices[d] >= inner[d - 1]);
  }
  for (auto [index, stride] : llvm::zip_equal(indices, strides))
    sum = exactly(Op::Add, sum, exactly(Op::Mul, index, stride));
  if (op.hasOuterBound())
    sum = sum + checkOuterBound(b, indices[0], basis[0]);
  return b.poisonIf(overlaps, sum);
}

void addAffineSemantics(Semantics &semantics) {
  semantics.addStructural<AffineForOp>(lowerFor);
  semantics.addStructural<AffineIfOp>(lowerIf);
  semantics.addStructural<AffineParallelOp>(lowerParallel);
  semantics.add<AffineDelinearizeIndexOp>(lowerDelinearize);
  semantics.add<AffineLinearizeIndexOp>(lowerLinearize);
  semantics.add<AffineApplyOp>([](AffineApplyOp op, Lowering &b) {
    return apply(b, op.getMap(), op.getOperands());
  });
  semantics.add<AffineMinOp>([](AffineMinOp op, Lowering &b) {
    return getExtreme(b, false, op.getMap(), op.getOperands());
  });
  semantics.add<AffineMaxOp>([](AffineMaxOp op, Lowering &b) {
    return getExtreme(b, true, op.getMap(), op.getOperands());
  });
  semantics.add<AffineLoadOp>([](AffineLoadOp op, Lowering &b) {
    return loadElement(b, op.getMemref(),
                       apply(b, op.getMap(), op.getIndices()));
  });
  semantics.add<AffineStoreOp>([](AffineStoreOp op, Lowering &b) {
    storeElement(b, op.getMemref(), op.getValue(),
                 apply(b, op.getMap(), op.getIndices()));
  });
  semantics.add<AffinePrefetchOp>([](AffinePrefetchOp, Lowering &) {});
}

} // namespace lockstep
