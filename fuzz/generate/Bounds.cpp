// Draws the bounds of counted loops: plain, empty, extreme and dynamic ones.

#include "fuzz/generate/Regions.h"
#include "fuzz/generate/Shapes.h"
#include "fuzz/generate/Values.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace lockstep::inline gen {

static int64_t someStep(ProgramBuilder &g) {
  return g.chance(g.theme.odd + 10) ? g.oneOf({2, 2, 3, 4}) : 1;
}

static Bounds constantBounds(ProgramBuilder &g, Type type, bool isUnsigned) {
  int64_t lower = 0, upper = g.theme.trips, step = someStep(g);
  if (g.chance(g.theme.odd + 10)) {
    lower = g.between(isUnsigned ? 0 : -4, 4);
    upper = lower + g.between(isUnsigned ? -lower : -3, 7);
  } else if (g.chance(40)) {
    upper = g.among(g.theme.extents);
  }
  int64_t trips = upper > lower ? (upper - lower + step - 1) / step : 0;
  return {constant(g, type, lower),
          constant(g, type, upper),
          constant(g, type, step),
          {lower, lower + std::max<int64_t>(trips - 1, 0) * step},
          unsigned(trips)};
}

/// A few steps, perhaps huge, that end near an edge of the type.
static Bounds extremeBounds(ProgramBuilder &g, Type type, bool isUnsigned) {
  using Wide = __int128;
  unsigned width = widthOf(type);
  Wide half = Wide(1) << (width - 1);
  Wide min = isUnsigned ? 0 : -half, max = min + 2 * half - 1;
  Wide step = std::clamp<Wide>(
      g.oneOf<Wide>({1, 1, 2, 3, max / 3, max / 2, max / 2 + 2, max}), 1, max);
  Wide trips = g.below(5);
  Wide lower = std::clamp<Wide>(
      g.oneOf<Wide>({min, 0, 1, half - 2, max - trips * step}), min, max);
  trips = std::min(trips, (max - lower) / step);
  Wide upper =
      trips ? lower + trips * step - g.oneOf<Wide>({0, step - 1, step / 2})
            : g.oneOf<Wide>({lower, min});
  return {constant(g, type, int64_t(lower)),
          constant(g, type, int64_t(upper)),
          constant(g, type, int64_t(step)),
          {},
          unsigned(trips)};
}

/// A value that is small on most inputs, and may be negative if `isSigned`.
static Fact smallValue(ProgramBuilder &g, Type type, bool isSigned) {
  int64_t most = g.theme.trips;
  Value known = g.pick([&](const Fact &fact) {
    return fact.type == type && fact.range.within(isSigned ? -8 : 0, 8);
  });
  if (known && g.chance(60))
    return g.factOf(known);
  if (g.chance(g.theme.daring + 15))
    if (Value hoped = hopedArgument(g, type, {0, most}))
      return g.factOf(hoped);
  Value any = someValue(g, type);
  bool isNegative = isSigned && g.chance(50);
  Value limit = constant(g, type, most + 1);
  Fact &cut = g.add(isNegative ? Value(arith::RemSIOp::create(g, any, limit))
                               : arith::RemUIOp::create(g, any, limit));
  cut.range = {isNegative ? -most : 0, most};
  return cut;
}

/// The least of a tile's size and what is left, as tiling leaves it.
static Fact tileBound(ProgramBuilder &g) {
  int64_t tile = g.oneOf({2, 4});
  Value rest = g.chance(50) ? smallValue(g, g.getIndexType(), true).value
                            : someValue(g, g.getIndexType());
  AffineMap map = AffineMap::get(
      0, 1, {g.getAffineConstantExpr(tile), g.getAffineSymbolExpr(0)},
      g.getContext());
  Fact bound;
  bound.value = affine::AffineMinOp::create(g, map, rest);
  bound.range = {0, tile};
  return bound;
}

static Bounds dynamicBounds(ProgramBuilder &g, Type type, bool isUnsigned) {
  Fact lower = g.chance(35)
                   ? smallValue(g, type, !isUnsigned)
                   : g.factOf(constant(g, type, g.oneOf({0, 0, 0, 1})));
  Fact upper;
  if (isa<IndexType>(type) && !isUnsigned && g.has("affine.index") &&
      g.chance(35)) {
    upper = tileBound(g);
  } else if (g.chance(15)) {
    // A known distance between unknown bounds.
    int64_t distance = g.between(isUnsigned ? 0 : -2, 5);
    auto sum =
        arith::AddIOp::create(g, lower.value, constant(g, type, distance));
    if (g.allows(19) && g.chance(60))
      sum.setOverflowFlags(isUnsigned ? arith::IntegerOverflowFlags::nuw
                                      : arith::IntegerOverflowFlags::nsw);
    upper.value = sum;
    upper.range.high = lower.range.high + distance;
  } else if (lower.range.low != lower.range.high && g.chance(40)) {
    upper = g.factOf(constant(g, type, g.theme.trips));
  } else {
    upper = smallValue(g, type, !isUnsigned);
  }
  Value step =
      g.chance(20) ? valueIn(g, type, 1, 4) : constant(g, type, someStep(g));
  Range range = {lower.range.low,
                 std::max(lower.range.low, upper.range.high - 1)};
  return {lower.value, upper.value, step, range, unsigned(g.theme.trips)};
}

Bounds someBounds(ProgramBuilder &g, Type type, bool isUnsigned) {
  // The other bounds need room for numbers up to about 20.
  if (widthOf(type) < 6 || g.chance(isa<IndexType>(type) ? 3 : 20))
    return extremeBounds(g, type, isUnsigned);
  if (g.chance(g.theme.dynamic + 25))
    return dynamicBounds(g, type, isUnsigned);
  return constantBounds(g, type, isUnsigned);
}

void enterLoop(ProgramBuilder &g, const Bounds &bounds, Value counter) {
  g.place.runs *= std::max(bounds.trips, 1U);
  g.place.loop = {counter, bounds.lower, bounds.upper, bounds.step};
  // The body runs only if the bounds allow, which a pass must not forget.
  if (bounds.range.isSmall() &&
      !bounds.upper.getDefiningOp<arith::ConstantOp>() && g.chance(50)) {
    Fact &limit = g.add(bounds.upper);
    limit.range = {bounds.range.low + 1, bounds.range.high + 1};
    limit.isRefinement = true;
  }
  g.add(counter).range = bounds.range;
}

} // namespace lockstep::inline gen
