// Edits of attributes: flags, constants, affine maps and sets.

#include "fuzz/triage/reduce/Edits.h"

#include "fuzz/triage/Shape.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/IntegerSet.h"

using namespace mlir;

namespace lockstep::reduce {
namespace {

using Attributes = SmallVector<Attribute>;

SmallVector<int64_t> getSimplerNumbers(int64_t number) {
  return llvm::map_to_vector(
      getSimplerValues(APInt(64, number, /*isSigned=*/true)),
      [](const APInt &value) { return value.getSExtValue(); });
}

SmallVector<AffineExpr> getSimplerExprs(AffineExpr expr) {
  MLIRContext *context = expr.getContext();
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return llvm::map_to_vector(
        getSimplerNumbers(constant.getValue()),
        [&](int64_t number) { return getAffineConstantExpr(number, context); });
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return getAffineConstantExprs({0, 1, 2, 3, 4}, context);
  AffineExpr lhs = binary.getLHS(), rhs = binary.getRHS();
  SmallVector<AffineExpr> simpler = {lhs, rhs};
  for (AffineExpr side : getSimplerExprs(lhs))
    simpler.push_back(getAffineBinaryOpExpr(expr.getKind(), side, rhs));
  for (AffineExpr side : getSimplerExprs(rhs))
    if (!isa<AffineConstantExpr>(side) ||
        cast<AffineConstantExpr>(side).getValue() != 0)
      simpler.push_back(getAffineBinaryOpExpr(expr.getKind(), lhs, side));
  return simpler;
}

/// Calls `use` with each copy of `items` that has one item made simpler.
template <typename T, typename Simplify, typename Use>
void varyOne(ArrayRef<T> items, Simplify simplify, Use use) {
  SmallVector<T> varied(items);
  for (auto [index, item] : llvm::enumerate(items)) {
    for (const T &simpler : simplify(item)) {
      varied[index] = simpler;
      use(varied);
    }
    varied[index] = item;
  }
}

Attributes getSimplerMaps(AffineMap map) {
  Attributes simpler;
  if (map.getNumResults() > 1)
    for (unsigned index = 0; index < map.getNumResults(); ++index)
      simpler.push_back(AffineMapAttr::get(map.dropResult(index)));
  varyOne(map.getResults(), getSimplerExprs, [&](ArrayRef<AffineExpr> results) {
    simpler.push_back(AffineMapAttr::get(AffineMap::get(
        map.getNumDims(), map.getNumSymbols(), results, map.getContext())));
  });
  return simpler;
}

Attributes getSimplerSets(IntegerSet set) {
  Attributes simpler;
  auto add = [&](ArrayRef<AffineExpr> constraints, ArrayRef<bool> equalities) {
    simpler.push_back(IntegerSetAttr::get(IntegerSet::get(
        set.getNumDims(), set.getNumSymbols(), constraints, equalities)));
  };
  if (set.getNumConstraints() > 1)
    for (unsigned index = 0; index < set.getNumConstraints(); ++index)
      add(set.getConstraint(index), set.isEq(index));
  varyOne(set.getConstraints(), getSimplerExprs,
          [&](ArrayRef<AffineExpr> varied) { add(varied, set.getEqFlags()); });
  return simpler;
}

Attributes getSimplerAttributes(Attribute value);

Attributes getSimplerElements(DenseElementsAttr dense) {
  Attributes simpler;
  if (dense.empty() || !dense.getElementType().isIntOrIndexOrFloat())
    return simpler;
  Attribute first = dense.getValues<Attribute>()[0];
  for (Attribute element : getSimplerAttributes(first))
    simpler.push_back(DenseElementsAttr::get(dense.getType(), element));
  if (!dense.isSplat())
    simpler.push_back(DenseElementsAttr::get(dense.getType(), first));
  return simpler;
}

Attributes getSimplerAttributes(Attribute value) {
  Attributes simpler;
  MLIRContext *context = value.getContext();
  if (auto integer = dyn_cast<IntegerAttr>(value)) {
    for (const APInt &bits : getSimplerValues(integer.getValue()))
      simpler.push_back(IntegerAttr::get(integer.getType(), bits));
  } else if (auto number = dyn_cast<FloatAttr>(value)) {
    for (const APFloat &other : getSimplerValues(number.getValue()))
      simpler.push_back(FloatAttr::get(number.getType(), other));
  } else if (auto dense = dyn_cast<DenseElementsAttr>(value)) {
    return getSimplerElements(dense);
  } else if (auto map = dyn_cast<AffineMapAttr>(value)) {
    return getSimplerMaps(map.getValue());
  } else if (auto set = dyn_cast<IntegerSetAttr>(value)) {
    return getSimplerSets(set.getValue());
  } else if (auto numbers = dyn_cast<DenseI64ArrayAttr>(value)) {
    varyOne(
        numbers.asArrayRef(),
        [](int64_t number) {
          return ShapedType::isDynamic(number) ? SmallVector<int64_t>()
                                               : getSimplerNumbers(number);
        },
        [&](ArrayRef<int64_t> varied) {
          simpler.push_back(DenseI64ArrayAttr::get(context, varied));
        });
  } else if (auto array = dyn_cast<ArrayAttr>(value)) {
    varyOne(array.getValue(), getSimplerAttributes,
            [&](ArrayRef<Attribute> varied) {
              simpler.push_back(ArrayAttr::get(context, varied));
            });
  }
  return simpler;
}

/// Steps or strides that are not positive. They verify, but a maintainer would
/// blame them for the fault.
size_t countStandstills(Attribute steps) {
  if (auto step = dyn_cast<IntegerAttr>(steps))
    return !step.getValue().isStrictlyPositive();
  auto strides = dyn_cast<DenseI64ArrayAttr>(steps);
  return strides ? llvm::count_if(strides.asArrayRef(),
                                  [](int64_t stride) { return stride <= 0; })
                 : 0;
}

} // namespace

SmallVector<APInt> getSimplerValues(const APInt &value) {
  unsigned width = value.getBitWidth();
  if (width < 3)
    return value.isZero() || !width ? SmallVector<APInt>()
                                    : SmallVector<APInt>{APInt(width, 0)};
  APInt one(width, 1);
  SmallVector<APInt> simpler;
  for (const APInt &other :
       {APInt(width, 0), one, -one, one + one,
        value.ashr(value.getSignificantBits() / 2), value.ashr(1),
        value.isNegative() ? -value : value - 1})
    if ((other.abs().ult(value.abs()) ||
         (other == -value && !other.isNegative() && !other.isZero())) &&
        !llvm::is_contained(simpler, other) &&
        // Stepping down by one ends soon only for small numbers.
        (other != value - 1 || value.ule(16)))
      simpler.push_back(other);
  return simpler;
}

SmallVector<APFloat> getSimplerValues(const APFloat &value) {
  SmallVector<APFloat> simpler;
  if (value.getSizeInBits(value.getSemantics()) < 16)
    return simpler;
  for (StringRef text : {"0", "1", "-1", "2", "0.5"}) {
    APFloat other(value.getSemantics(), text);
    if (other.bitwiseIsEqual(value))
      break;
    simpler.push_back(other);
  }
  return simpler;
}

void dropFlags(Candidate &candidate, Selection &selection) {
  MLIRContext *context = candidate.getModule().getContext();
  candidate.getModule().walk([&](Operation *op) {
    for (NamedAttribute named : op->getAttrDictionary()) {
      StringAttr name = named.getName();
      Attribute value = named.getValue();
      if (auto flags = dyn_cast<arith::IntegerOverflowFlagsAttr>(value)) {
        if (flags.getValue() != arith::IntegerOverflowFlags::none &&
            selection.take())
          op->setAttr(name, arith::IntegerOverflowFlagsAttr::get(context, {}));
      } else if (auto flags = dyn_cast<arith::FastMathFlagsAttr>(value)) {
        if (flags.getValue() != arith::FastMathFlags::none && selection.take())
          op->setAttr(name, arith::FastMathFlagsAttr::get(context, {}));
      } else if (op->getDiscardableAttr(name)) {
        if (selection.take())
          op->removeDiscardableAttr(name);
      } else if ((isa<UnitAttr>(value) || name == "alignment") &&
                 selection.take()) {
        op->removeAttr(name);
      }
    }
  });
}

void dropBoundOperands(Candidate &candidate, Selection &selection) {
  candidate.getModule().walk([&](affine::AffineForOp loop) {
    if (loop.hasConstantLowerBound() && !loop.getLowerBoundOperands().empty() &&
        selection.take())
      loop.setConstantLowerBound(loop.getConstantLowerBound());
    if (loop.hasConstantUpperBound() && !loop.getUpperBoundOperands().empty() &&
        selection.take())
      loop.setConstantUpperBound(loop.getConstantUpperBound());
  });
}

void shrinkAttributes(Candidate &candidate, Selection &selection) {
  candidate.getModule().walk([&](Operation *op) {
    // If the subscript is needed, a shorter loop would only fail in another
    // way.
    if (isa<affine::AffineForOp>(op) && hasScaledSubscript(op))
      return;
    for (NamedAttribute named : op->getAttrDictionary()) {
      // The search goes from the last opportunity to the first.
      Attributes simpler = getSimplerAttributes(named.getValue());
      if (named.getName() == "step" || named.getName() == "static_strides")
        llvm::erase_if(simpler, [&](Attribute value) {
          return countStandstills(value) > countStandstills(named.getValue());
        });
      for (Attribute value : llvm::reverse(simpler))
        if (selection.take())
          op->setAttr(named.getName(), value);
    }
  });
}

} // namespace lockstep::reduce
