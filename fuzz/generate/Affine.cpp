// Generates the sequential ops of the `affine` dialect.

#include "fuzz/generate/AffineMaps.h"
#include "fuzz/generate/Dialects.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::affine;

namespace lockstep::inline gen {

/// Builds an affine.for that carries `count` values and more as needed.
static void buildFor(ProgramBuilder &g, const AffineBounds &bounds,
                     unsigned count, function_ref<void(Block *)> fill,
                     ValueRange inits = {}) {
  ArrayRef<Value> limits = bounds.upper.operands;
  if (inits.empty() && g.chance(20))
    inits = limits;
  Carried carried(g, count, inits);
  auto *body = new Block;
  {
    Scope scope(g, body);
    g.place.runs *= bounds.range.high - bounds.range.low + 1;
    // The body runs only if the bounds allow, which a pass must not forget.
    if (limits.size() == 1 && bounds.upper.map.getNumResults() == 1 &&
        isa<AffineSymbolExpr>(bounds.upper.map.getResult(0))) {
      Fact &limit = g.add(limits[0]);
      limit.range = {bounds.range.low + 1, bounds.range.high + 1};
      limit.isSymbol = limit.isRefinement = true;
    }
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

/// A perfect nest around `kernel`. What it `carries` often runs through all
/// levels.
static void buildNest(ProgramBuilder &g, unsigned depth, unsigned carries,
                      function_ref<void()> kernel, ValueRange inits = {}) {
  if (depth == 0 || g.place.runs > 25)
    return kernel();
  buildFor(
      g, someAffineBounds(g), g.chance(92) ? carries : g.below(2),
      [&](Block *body) {
        buildNest(g, depth - 1, carries, kernel,
                  body->getArguments().drop_front());
      },
      inits);
}

static bool nest(ProgramBuilder &g) {
  if (!mayLoop(g))
    return false;
  buildNest(g, g.oneOf({2, 2, 3}), g.below(2) + !g.has("memref"),
            [&] { g.statements(g.nestedOps() / 2); });
  return true;
}

/// A nest that reads `source` and, unless it is a reduction, writes a buffer,
/// which it gives. If a consumer follows, that may be a temporary.
static Value buildKernel(ProgramBuilder &g, const Fact &source,
                         bool isConsumed) {
  bool reduces = g.chance(15);
  Value target = source.value;
  bool isTemporary = !reduces && isConsumed && g.chance(35);
  if (isTemporary)
    target = emptyBuffer(g, source.extents, elementOf(source), Storage::Heap);
  else if (!reduces && (!mayAccess(g, source, Access::Write) || g.chance(65)))
    target = g.chance(60)
                 ? shapedValue(g, Kind::Buffer, source.extents,
                               getElementTypeOrSelf(source.type), Access::Write)
                 : someShaped(g, Kind::Buffer, Access::Write).value;
  unsigned depth = std::max<unsigned>(source.extents.size(), 1) +
                   g.chance(g.theme.odd / 3 + 5);
  buildNest(g, std::min(depth, 3U), reduces, [&] {
    size_t first = g.facts.size();
    Value value = g.add(someElement(g, source.value)).value;
    if (g.chance(40))
      value = g.add(merge(g, value,
                          g.chance(50) || isTemporary ? source.value : target))
                  .value;
    if (g.chance(30))
      g.compute();
    if (g.chance(g.theme.odd / 2 + 5))
      g.statement();
    if (reduces)
      return;
    // One store takes all, since each further one could hide a fault.
    Values unused;
    for (const Fact &fact : ArrayRef(g.facts).drop_front(first))
      if (isNumber(fact.type) && fact.value.use_empty())
        unused.push_back(fact.value);
    if (!unused.empty())
      value = convert(g, unused.pop_back_val(), elementOf(source));
    for (Value other : unused)
      value = merge(g, value, other);
    merge(g, target, value);
    if (g.chance(g.theme.odd / 3))
      g.statement();
  });
  return target;
}

static bool kernels(ProgramBuilder &g, unsigned count) {
  if (!mayLoop(g))
    return false;
  Fact source = someShaped(g, Kind::Buffer);
  while (true) {
    Value target = buildKernel(g, source, count > 1);
    if (--count == 0)
      return true;
    if (g.chance(25))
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
    Term term = g.chance(4) ? map.number(0)
                            : map.times(map.expression(g.below(3)),
                                        g.oneOf({1, 1, -1}));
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

static bool prefetch(ProgramBuilder &g) {
  Value buffer = someShaped(g, Kind::Buffer).value;
  Applied place = someSubscripts(g, buffer);
  return AffinePrefetchOp::create(g, buffer, place.map, place.operands,
                                  g.chance(50), g.below(4), true);
}

void addAffineGenerators(Generators &generators) {
  generators.addDialects<AffineDialect, vector::VectorDialect>();
  generators.addOp("affine.for", {"affine.for", 30, forOp});
  generators.addOp("affine.for", {"affine.for nest", 6, nest});
  generators.addOp("affine.for", {"affine.if", 10, ifOp});
  generators.addOp("affine.vector", {"affine.prefetch", 1, prefetch});
  generators.addOp("affine", {"affine nest", 20,
                              [](ProgramBuilder &g) { return kernels(g, 1); }});
  generators.addOp("affine", {"affine nests", 12, [](ProgramBuilder &g) {
                                return kernels(g, g.oneOf({2, 2, 3}));
                              }});
  generators.addOp("affine.vector",
                   {"affine.vector_load", 10, [](ProgramBuilder &g) {
                      return vectorAccess(g, Access::Read);
                    }});
  generators.addOp("affine.vector",
                   {"affine.vector_store", 10, [](ProgramBuilder &g) {
                      return vectorAccess(g, Access::Write);
                    }});
}

} // namespace lockstep::inline gen
