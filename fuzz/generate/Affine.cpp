// Generates the sequential ops of the `affine` dialect.

#include "fuzz/generate/AffineMaps.h"
#include "fuzz/generate/Dialects.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::affine;

namespace lockstep::inline gen {
namespace {

struct AffineBounds {
  Applied lower, upper;
  int64_t step = 1;
  Range range;
};

} // namespace

static AffineBounds someAffineBounds(ProgramBuilder &g) {
  MapBuilder lower(g), upper(g);
  int64_t trips = g.theme.trips;
  SmallVector<Term, 2> lows = {lower.number(g.chance(g.theme.odd / 2 + 5))};
  SmallVector<Term, 2> highs = {upper.number(trips - g.chance(15))};
  Value outer = g.pick([](const Fact &fact) {
    return fact.isDim && fact.range.within(-16, 16);
  });
  if (g.chance(g.theme.dynamic + 8)) {
    highs = {upper.smallSymbol()};
    if (g.chance(20))
      highs.push_back(upper.number(trips));
    if (g.chance(20))
      lows = {lower.smallSymbol()};
  } else if (g.chance(g.theme.odd * 2 / 3)) {
    switch (g.below(outer ? 7 : 4)) {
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

/// Builds an affine.for that carries `count` values and more as needed.
static void buildFor(ProgramBuilder &g, const AffineBounds &bounds,
                     unsigned count, function_ref<void(Block *)> fill,
                     Value init = nullptr) {
  if (!init && !bounds.upper.operands.empty() && g.chance(20))
    init = bounds.upper.operands[0];
  Carried carried(g, count, init);
  auto *body = new Block;
  {
    Scope scope(g, body);
    g.place.runs *= bounds.range.high - bounds.range.low + 1;
    Fact &counter = g.add(body->addArgument(g.getIndexType(), g.getLoc()));
    counter.range = bounds.range;
    counter.isDim = true;
    carried.enter(body);
    fill(body);
    AffineYieldOp::create(g, carried.next(scope, body->getArgument(0)));
  }
  auto loop = AffineForOp::create(g, bounds.lower.operands, bounds.lower.map,
                                  bounds.upper.operands, bounds.upper.map,
                                  bounds.step, carried.inits());
  adopt(loop.getRegion(), body);
  carried.leave(loop.getResults());
}

static bool forOp(ProgramBuilder &g) {
  if (!mayLoop(g))
    return false;
  unsigned count =
      g.has("memref") ? g.oneOf({0, 0, 0, 1, 2}) : g.oneOf({1, 1, 2, 2, 3});
  buildFor(g, someAffineBounds(g), count, [&](Block *) {
    if (!count || g.chance(80))
      g.statements(g.nestedOps());
  });
  return true;
}

/// A perfect nest around `kernel`. One carried value runs through all levels.
static void buildNest(ProgramBuilder &g, unsigned depth, bool carries,
                      function_ref<void()> kernel, Value init = nullptr) {
  if (depth == 0 || g.place.runs > 64)
    return kernel();
  buildFor(
      g, someAffineBounds(g), carries,
      [&](Block *body) {
        buildNest(g, depth - 1, carries, kernel,
                  carries ? body->getArgument(1) : nullptr);
      },
      init);
}

/// A nest that reads `source` and, unless it is a reduction, writes a buffer,
/// which it gives.
static Value buildKernel(ProgramBuilder &g, const Fact &source) {
  bool reduces = g.chance(15);
  Value target = source.value;
  if (!reduces && (!mayAccess(g, source, Access::Write) || g.chance(65)))
    target = g.chance(60)
                 ? shapedValue(g, Kind::Buffer, source.extents,
                               getElementTypeOrSelf(source.type), Access::Write)
                 : someShaped(g, Kind::Buffer, Access::Write).value;
  unsigned depth = std::max<unsigned>(source.extents.size(), 1) + g.chance(20);
  buildNest(g, std::min(depth, 3U), reduces, [&] {
    Value value = g.add(someElement(g, source.value)).value;
    if (g.chance(40))
      value =
          g.add(merge(g, value, g.chance(50) ? source.value : target)).value;
    if (g.chance(35))
      g.statements(g.below(3));
    if (!reduces) {
      Value last = g.pick(value.getType());
      merge(g, target, last && last.use_empty() ? last : value);
    }
  });
  return target;
}

static bool kernels(ProgramBuilder &g, unsigned count) {
  if (!mayLoop(g))
    return false;
  Fact source = someShaped(g, Kind::Buffer);
  while (true) {
    Value target = buildKernel(g, source);
    if (--count == 0)
      return true;
    if (g.chance(30))
      g.statement();
    // The next is a consumer of this one, or its sibling.
    if (g.chance(75))
      source = g.factOf(target);
  }
}

static bool ifOp(ProgramBuilder &g) {
  if (!mayNest(g))
    return false;
  MapBuilder map(g);
  SmallVector<AffineExpr, 2> constraints;
  SmallVector<bool, 2> isEquality;
  for (unsigned count = g.oneOf({1, 1, 1, 2, 3}); count; --count) {
    Term term = map.times(map.expression(g.below(3)), g.oneOf({1, 1, -1}));
    // The boundary is within or just beyond what the term can be.
    int64_t edge = term.range.isSmall()
                       ? g.between(term.range.low - 1, term.range.high + 1)
                       : 0;
    constraints.push_back(term.expr - edge);
    isEquality.push_back(g.chance(25));
  }
  Applied applied = map.apply(constraints);
  auto set =
      IntegerSet::get(applied.map.getNumDims(), applied.map.getNumSymbols(),
                      constraints, isEquality);
  Branches branches(g, 2);
  auto op = AffineIfOp::create(g, branches.resultTypes(), set, applied.operands,
                               /*withElseRegion=*/true);
  branches.attachTo<AffineYieldOp>(op);
  if (op.getNumResults() == 0 && llvm::hasSingleElement(*op.getElseBlock()))
    op.getElseRegion().getBlocks().clear();
  return true;
}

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
                    : map.expression(g.below(3), /*anyIndex=*/true);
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
  if (g.chance(g.theme.dynamic / 2))
    return indexConstant(g, size);
  return g.getIndexAttr(size);
}

static bool delinearize(ProgramBuilder &g) {
  SmallVector<OpFoldResult> basis;
  Shape sizes;
  for (unsigned count = g.between(2, 3); count; --count) {
    sizes.push_back(g.among(g.theme.extents) * g.oneOf({1, 1, 1, 2}));
    basis.push_back(spelledBasis(g, sizes.back()));
  }
  bool isBounded = g.chance(60);
  Value linear = isBounded || g.chance(50)
                     ? indexIn(g, 0, ShapedType::getNumElements(sizes) - 1)
                     : someValue(g, g.getIndexType());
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
  for (unsigned count = g.between(2, 3); count; --count) {
    int64_t size = g.among(g.theme.extents);
    if (part && g.chance(80) && g.factOf(part).range.isSmall()) {
      size = g.factOf(part).range.high + 1;
      indices.push_back(part);
    } else {
      indices.push_back(indexIn(g, 0, isDisjoint ? size - 1 : size + 1));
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

static bool vectorAccess(ProgramBuilder &g, Access access) {
  Fact buffer = someShaped(g, Kind::Buffer, access);
  auto type = cast<MemRefType>(buffer.type);
  if (type.getRank() == 0 || !type.isLastDimUnitStride() ||
      !isPacked(type.getElementType()))
    return false;
  int64_t lanes = std::min(leastOf(g, buffer.extents.back()),
                           g.oneOf<int64_t>({1, 2, 2, 4}));
  auto vector = VectorType::get(lanes, type.getElementType());
  Applied place = someSubscripts(g, buffer.value, lanes);
  noteAccess(g, buffer.value, access);
  if (access == Access::Read)
    return built(g, AffineVectorLoadOp::create(g, vector, buffer.value,
                                               place.map, place.operands));
  AffineVectorStoreOp::create(g, someValue(g, vector), buffer.value, place.map,
                              place.operands);
  return true;
}

void addAffineGenerators(Generators &generators) {
  generators.addDialects<AffineDialect, vector::VectorDialect>();
  generators.addOp("affine.for", {"affine.for", 30, forOp});
  generators.addOp("affine.for", {"affine.if", 8, ifOp});
  generators.addOp("affine", {"affine nest", 20,
                              [](ProgramBuilder &g) { return kernels(g, 1); }});
  generators.addOp("affine", {"affine nests", 12,
                              [](ProgramBuilder &g) { return kernels(g, 2); }});
  generators.addOp("affine.vector",
                   {"affine.vector_load", 10, [](ProgramBuilder &g) {
                      return vectorAccess(g, Access::Read);
                    }});
  generators.addOp("affine.vector",
                   {"affine.vector_store", 10, [](ProgramBuilder &g) {
                      return vectorAccess(g, Access::Write);
                    }});
  generators.addOp("affine.index", {"affine.apply", 25, applyOp});
  generators.addOp("affine.index", {"affine.min", 12, extremum<AffineMinOp>});
  generators.addOp("affine.index", {"affine.max", 8, extremum<AffineMaxOp>});
  generators.addOp("affine.index",
                   {"affine.delinearize_index", 8, delinearize, 22});
  generators.addOp("affine.index",
                   {"affine.linearize_index", 8, linearize, 22});
}

} // namespace lockstep::inline gen
