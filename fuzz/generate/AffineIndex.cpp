// Generates the ops of the `affine` dialect that compute indices.

#include "fuzz/generate/AffineMaps.h"
#include "fuzz/generate/Dialects.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace mlir::affine;

namespace lockstep::inline gen {

static bool applyOp(ProgramBuilder &g) {
  MapBuilder map(g);
  bool anyIndex = !g.has("memref") && g.chance(50);
  Term term = map.expression(g.between(1, 3), anyIndex);
  Applied applied = map.apply(term.expr);
  Fact &result = g.add(AffineApplyOp::create(g, applied.map, applied.operands));
  result.range = term.range;
  result.isDim = !anyIndex && !result.isSymbol;
  return true;
}

template <typename Op>
static bool extremum(ProgramBuilder &g) {
  MapBuilder map(g);
  SmallVector<AffineExpr, 3> exprs;
  Range range = {INT64_MAX, INT64_MIN};
  for (unsigned count = g.between(2, 3); count; --count) {
    Term term = !exprs.empty() && g.chance(50)
                    ? map.number(g.between(-2, 8))
                    : map.expression(g.oneOf({0, 0, 1, 2}), /*anyIndex=*/true);
    exprs.push_back(term.expr);
    range = {std::min(range.low, term.range.low),
             std::max(range.high, term.range.high)};
  }
  Applied applied = map.apply(exprs);
  g.add(Op::create(g, g.getIndexType(), applied.map, applied.operands)).range =
      range;
  return true;
}

static OpFoldResult spelledBasis(ProgramBuilder &g, int64_t size) {
  if (!g.chance(g.theme.dynamic / 4))
    return spelled(g, size);
  // A value that no folder can see through.
  Value known = indexConstant(g, size);
  return Value(arith::MaxUIOp::create(
      g, arith::MinUIOp::create(g, someValue(g, g.getIndexType()), known),
      known));
}

static bool delinearize(ProgramBuilder &g) {
  SmallVector<OpFoldResult> basis;
  Shape sizes;
  for (unsigned count = g.between(2, 3); count; --count) {
    sizes.push_back(g.among(g.theme.extents) * g.oneOf({1, 1, 1, 2}));
    basis.push_back(spelledBasis(g, sizes.back()));
  }
  bool isBounded = g.chance(60);
  // Often it takes apart what a linearization put together.
  Value linear = g.pick([](const Fact &fact) {
    return fact.value.getDefiningOp<AffineLinearizeIndexOp>();
  });
  if (linear)
    isBounded &=
        g.factOf(linear).range.within(0, ShapedType::getNumElements(sizes) - 1);
  else if (isBounded || g.chance(50))
    linear = indexIn(g, 0, ShapedType::getNumElements(sizes) - 1);
  else
    linear = someValue(g, g.getIndexType());
  auto op = AffineDelinearizeIndexOp::create(
      g, linear, ArrayRef(basis).drop_front(!isBounded), isBounded);
  for (auto [result, size] : llvm::zip(op.getResults(), sizes))
    g.add(result).range = {0, size - 1};
  if (!isBounded)
    g.find(op.getResult(0))->range = {};
  return true;
}

static bool linearize(ProgramBuilder &g) {
  SmallVector<OpFoldResult> basis;
  Values indices;
  bool isDisjoint = g.chance(50);
  int64_t total = 1;
  // Often it puts together what a delinearization took apart.
  Value part = g.pick([](const Fact &fact) {
    return fact.value.getDefiningOp<AffineDelinearizeIndexOp>();
  });
  for (unsigned count = g.oneOf({2, 2, 3, 3, 4}); count; --count) {
    int64_t size = g.among(g.theme.extents);
    if (part && g.chance(80) && g.factOf(part).range.isSmall()) {
      size = g.factOf(part).range.high + 1;
      indices.push_back(part);
    } else {
      indices.push_back(isDisjoint ? indexIn(g, 0, size - 1)
                                   : indexIn(g, g.oneOf({0, 0, -2}), size + 1));
    }
    if (part) {
      ResultRange parts = part.getDefiningOp()->getResults();
      part = parts[(cast<OpResult>(part).getResultNumber() + 1) % parts.size()];
    }
    basis.push_back(spelledBasis(g, size));
    total *= size;
  }
  Fact &result = g.add(AffineLinearizeIndexOp::create(
      g, indices, ArrayRef(basis).drop_front(g.chance(30)), isDisjoint));
  if (isDisjoint)
    result.range = {0, total - 1};
  return true;
}

/// The least or greatest of a step and a distance to an end of the loop, which
/// loop passes try to decide.
static bool distanceInLoop(ProgramBuilder &g) {
  Loop loop = g.place.loop;
  if (!loop.counter || !loop.counter.getType().isIndex())
    return false;
  MapBuilder map(g);
  auto term = [&](Value value) {
    std::optional<int64_t> number = getConstantIntValue(value);
    bool isWritten = number && *number == int8_t(*number) && g.chance(60);
    return (isWritten ? map.number(*number) : map.operand(value)).expr;
  };
  auto nudge = [&] { return g.chance(g.theme.odd) ? g.between(-2, 2) : 0; };
  AffineExpr counter = term(loop.counter);
  AffineExpr distance =
      g.chance(75) ? term(loop.upper) - counter : counter - term(loop.lower);
  AffineExpr exprs[] = {term(loop.step) + nudge(), distance + nudge()};
  if (g.chance(75)) {
    Applied applied = map.apply(exprs);
    return built(g, AffineMinOp::create(g, applied.map, applied.operands));
  }
  Applied applied = map.apply({-exprs[0], -exprs[1]});
  return built(g, AffineMaxOp::create(g, applied.map, applied.operands));
}

void addAffineIndexGenerators(Generators &generators) {
  generators.addOp("affine.index", {"affine.apply", 25, applyOp});
  generators.addOp("affine.index", {"affine.min", 12, extremum<AffineMinOp>});
  generators.addOp("affine.index", {"affine.max", 8, extremum<AffineMaxOp>});
  generators.addOp("affine.index",
                   {"affine.delinearize_index", 8, delinearize, 22});
  generators.addOp("affine.index",
                   {"affine.linearize_index", 8, linearize, 22});
  generators.addOp("affine.index", {"distance in a loop", 15, distanceInLoop});
}

} // namespace lockstep::inline gen
