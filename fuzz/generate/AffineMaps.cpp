// Draws affine expressions over the values in scope, knowing their ranges.

#include "fuzz/generate/AffineMaps.h"

#include "fuzz/generate/Shapes.h"
#include "fuzz/generate/Values.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace lockstep::inline gen {

Term MapBuilder::number(int64_t value) {
  return {g.getAffineConstantExpr(value), {value, value}};
}

static unsigned positionIn(SmallVectorImpl<Value> &values, Value value) {
  auto *found = llvm::find(values, value);
  if (found != values.end())
    return found - values.begin();
  values.push_back(value);
  return values.size() - 1;
}

Term MapBuilder::operand(Value value) {
  Fact fact = g.factOf(value);
  // A symbol may stand as a dimension too, and one of several results must:
  // MLIR cannot read back the subscript `symbol(%0#1)`.
  Operation *op = value.getDefiningOp();
  bool isSymbol = fact.isSymbol && (!op || op->getNumResults() == 1) &&
                  !llvm::is_contained(dims, value) &&
                  (llvm::is_contained(symbols, value) || g.chance(88));
  return {isSymbol ? g.getAffineSymbolExpr(positionIn(symbols, value))
                   : g.getAffineDimExpr(positionIn(dims, value)),
          fact.range};
}

Term MapBuilder::smallSymbol() {
  Value known = g.pick(
      [](const Fact &fact) { return fact.isSymbol && fact.range.isSmall(); });
  if (known && g.chance(70))
    return operand(known);
  Type index = g.getIndexType();
  if (g.chance(g.theme.daring + 15))
    if (Value hoped = hopedArgument(g, index, {0, g.theme.trips - 1}))
      return operand(hoped);
  if (!g.frame.spareArguments)
    return operand(indexConstant(g, g.between(0, g.theme.trips)));

  // A symbol must be defined at the top of the function.
  Value any = g.addArgument(index).value;
  bool isSigned = g.chance(50);
  Value bound = indexConstant(g, g.theme.trips);
  Fact &cut = g.frame.arguments.emplace_back();
  cut.value = g.share([&]() -> Value {
    if (isSigned)
      return arith::RemSIOp::create(g, any, bound);
    return arith::RemUIOp::create(g, any, bound);
  });
  cut.type = index;
  cut.range = {isSigned ? 1 - g.theme.trips : 0, g.theme.trips - 1};
  cut.isSymbol = true;
  return operand(cut.value);
}

Term MapBuilder::leaf(bool anyIndex) {
  if (anyIndex && g.chance(50))
    return operand(someValue(g, g.getIndexType()));
  Value found = g.pick([&](const Fact &fact) {
    return fact.range.isSmall() &&
           (fact.isDim || (anyIndex && isa<IndexType>(fact.type)));
  });
  return found && g.chance(85) ? operand(found) : smallSymbol();
}

Term MapBuilder::plus(Term lhs, Term rhs) {
  Range range;
  if (lhs.range.isSmall() && rhs.range.isSmall())
    range = {lhs.range.low + rhs.range.low, lhs.range.high + rhs.range.high};
  return {lhs.expr + rhs.expr, range};
}

Term MapBuilder::times(Term term, int64_t factor) {
  Range range;
  if (term.range.isSmall())
    std::tie(range.low, range.high) = std::minmax<int64_t>(
        {term.range.low * factor, term.range.high * factor});
  return {term.expr * factor, range};
}

Term MapBuilder::divided(Term term) {
  int64_t divisor = g.oneOf({2, 2, 2, 3, 4, 4, 6, 8});
  auto [low, high] = term.range;
  switch (g.below(3)) {
  case 0:
    return {term.expr % divisor, {0, divisor - 1}};
  case 1:
    return {term.expr.floorDiv(divisor),
            {llvm::divideFloorSigned(low, divisor),
             llvm::divideFloorSigned(high, divisor)}};
  default:
    return {term.expr.ceilDiv(divisor),
            {llvm::divideCeilSigned(low, divisor),
             llvm::divideCeilSigned(high, divisor)}};
  }
}

Term MapBuilder::expression(unsigned depth, bool anyIndex) {
  if (depth == 0)
    return leaf(anyIndex);
  Term term = expression(depth - 1, anyIndex);
  switch (g.below(7)) {
  case 0:
  case 1:
    return plus(term, times(expression(g.below(depth), anyIndex),
                            g.oneOf({1, 1, -1, 2})));
  case 2:
    // Sums that wrap 32 bits, where only an unknown range can hold them.
    if (anyIndex && g.chance(5))
      return {term.expr + g.oneOf<int64_t>({INT32_MAX, INT32_MIN, 1LL << 32}),
              {}};
    return plus(term, number(g.between(-4, 4)));
  case 3:
    return times(term, g.oneOf({-1, -2, 2, 2, 3, 4}));
  case 4:
    return divided(plus(term, number(g.between(-4, 2))));
  case 5:
    // By a symbol, which makes the map semi-affine.
    if (anyIndex && g.chance(50)) {
      Value positive = g.place.depth == 0 ? indexIn(g, 1, 4)
                                          : indexConstant(g, g.between(1, 4));
      AffineExpr by = g.getAffineSymbolExpr(positionIn(symbols, positive));
      if (g.chance(40))
        term.expr = term.expr * by + leaf(anyIndex).expr;
      return {g.oneOf({term.expr * by, term.expr % by, term.expr.floorDiv(by),
                       term.expr.ceilDiv(by)}),
              {}};
    }
    [[fallthrough]];
  default:
    return divided(term);
  }
}

AffineExpr MapBuilder::fitted(Term term, int64_t last) {
  auto [low, high] = term.range;
  if (!term.range.isSmall() || high - low > last)
    return term.expr % (last + 1);
  if (low >= 0 && high <= last && !g.chance(g.theme.odd + 15))
    return term.expr;
  return term.expr + g.between(-low, std::min(last - high, 2 - low));
}

Applied MapBuilder::apply(ArrayRef<AffineExpr> results) const {
  Applied applied = {
      AffineMap::get(dims.size(), symbols.size(), results, g.getContext()),
      dims};
  applied.operands.append(symbols);
  return applied;
}

AffineBounds someAffineBounds(ProgramBuilder &g) {
  MapBuilder lower(g), upper(g);
  int64_t trips = g.theme.trips;
  SmallVector<Term, 2> lows = {lower.number(g.chance(g.theme.odd / 2 + 5))};
  SmallVector<Term, 2> highs = {
      upper.number(trips - g.chance(g.theme.odd / 4 + 3))};
  Value outer = g.pick([](const Fact &fact) {
    return fact.isDim && fact.range.within(-16, 16);
  });
  if (g.chance(g.theme.dynamic + g.theme.odd / 5)) {
    highs = {upper.smallSymbol()};
    if (g.chance(20))
      highs[0] = g.chance(50)
                     ? upper.divided(highs[0])
                     : upper.plus(highs[0], upper.number(g.between(-2, 2)));
    else if (g.chance(12))
      highs[0] = upper.times(highs[0], 2);
    if (g.chance(20))
      highs.push_back(upper.number(trips));
    if (g.chance(20))
      lows = {lower.smallSymbol()};
  } else if (g.chance(g.theme.odd * 2 / 3)) {
    switch (g.below(outer ? 8 : 4)) {
    case 0:
    case 1:
      lows = {lower.number(g.between(-3, 3))};
      highs = {upper.number(g.between(-1, 7))};
      break;
    case 2:
      lows = {lower.smallSymbol()};
      if (g.chance(40))
        lows.push_back(lower.number(g.below(2)));
      break;
    case 3:
    case 4: {
      // A window that moves with a symbol or an outer loop, and may be cut.
      Term start = outer ? lower.operand(outer) : lower.smallSymbol();
      int64_t scale = g.oneOf({1, 1, 2});
      lows = {lower.times(start, scale)};
      Term same = upper.operand(lower.apply(start.expr).operands[0]);
      highs = {
          upper.plus(upper.times(same, scale), upper.number(g.between(-2, 4)))};
      if (g.chance(40))
        highs.push_back(upper.number(trips));
      break;
    }
    case 7:
      // The bounds that tiling or skewing leaves.
      lows = {lower.divided(lower.plus(lower.operand(outer),
                                       lower.number(g.between(-2, 1)))),
              lower.number(g.below(2))};
      break;
    case 5:
      lows = {lower.plus(lower.operand(outer), lower.number(g.below(2)))};
      break;
    default:
      Term edge = upper.plus(upper.operand(outer), upper.number(g.below(2)));
      highs = {g.chance(25) ? upper.divided(edge) : edge};
    }
  }

  AffineBounds bounds;
  SmallVector<AffineExpr, 2> exprs;
  for (Term low : lows) {
    exprs.push_back(low.expr);
    bounds.range.low = std::max(bounds.range.low, low.range.low);
  }
  bounds.lower = lower.apply(exprs);
  exprs.clear();
  for (Term high : highs) {
    exprs.push_back(high.expr);
    bounds.range.high = std::min(bounds.range.high, high.range.high - 1);
  }
  bounds.upper = upper.apply(exprs);
  bounds.range.high = std::max(bounds.range.low, bounds.range.high);
  bounds.step = g.chance(g.theme.odd / 3) ? g.oneOf({2, 2, 3}) : 1;
  return bounds;
}

/// The induction variables around the insertion point, outermost first.
static SmallVector<Value, 4> enclosingDims(ProgramBuilder &g) {
  SmallVector<Value, 4> dims;
  for (const Fact &fact : ArrayRef(g.facts).drop_front(g.frame.firstFact))
    if (fact.isDim && isa<BlockArgument>(fact.value))
      dims.push_back(fact.value);
  return dims;
}

Applied someSubscripts(ProgramBuilder &g, Value buffer, int64_t lanes) {
  Shape extents = g.factOf(buffer).extents;
  SmallVector<Value, 4> dims = enclosingDims(g);
  if (g.chance(g.theme.odd / 2))
    g.shuffle(dims);
  MapBuilder map(g);
  SmallVector<AffineExpr, 4> results;
  for (auto [position, extent] : llvm::enumerate(extents)) {
    // The last dimension goes with the innermost loop.
    size_t fromEnd = extents.size() - position;
    int64_t last = leastOf(g, extent) - (fromEnd == 1 ? lanes : 1);
    bool isOdd = g.chance(g.theme.odd);
    if (last == 0 ||
        (fromEnd > dims.size() ? !isOdd : g.chance(g.theme.odd / 5 + 4))) {
      results.push_back(map.number(g.chance(50) ? 0 : g.between(0, last)).expr);
      continue;
    }
    Term term = fromEnd > dims.size()
                    ? map.leaf()
                    : map.operand(dims[dims.size() - fromEnd]);
    if (isOdd) {
      switch (g.below(8)) {
      case 0:
      case 1:
        term = map.times(term, -1);
        break;
      case 2:
        term = map.times(term, 2);
        break;
      case 3:
        term = map.plus(term, map.times(map.leaf(), g.oneOf({1, 1, -1})));
        break;
      case 4:
        term = map.expression(g.below(3));
        break;
      case 5:
        term = map.divided(term);
        break;
      default:
        break;
      }
    }
    results.push_back(map.fitted(term, last));
  }
  return map.apply(results);
}

} // namespace lockstep::inline gen
