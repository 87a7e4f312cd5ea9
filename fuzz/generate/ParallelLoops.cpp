// Generates scf.parallel, scf.forall and affine.parallel, free of races.

#include "fuzz/generate/AffineMaps.h"
#include "fuzz/generate/Dialects.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lockstep::inline gen {
namespace {

/// The iterations of a parallel loop.
struct Space {
  Values lowers, uppers, steps;
  SmallVector<Range, 2> ranges;
  unsigned points = 1;
};

} // namespace

static Space someSpace(ProgramBuilder &g, bool isConstant) {
  Space space;
  for (unsigned rank = g.place.runs > 8 ? 1 : g.oneOf({1, 1, 2}); rank;
       --rank) {
    Bounds bounds;
    if (!isConstant)
      bounds = someBounds(g, g.getIndexType());
    if (!bounds.range.within(-12, 12)) {
      int64_t lower = g.chance(g.theme.odd) ? g.between(-2, 2) : 0;
      int64_t upper =
          lower + (g.chance(g.theme.odd / 2) ? g.below(3) : g.theme.trips);
      bounds = {indexConstant(g, lower),
                indexConstant(g, upper),
                indexConstant(g, g.chance(g.theme.odd) ? 2 : 1),
                {lower, std::max(lower, upper - 1)},
                unsigned(g.theme.trips)};
    }
    space.lowers.push_back(bounds.lower);
    space.uppers.push_back(bounds.upper);
    space.steps.push_back(bounds.step);
    space.ranges.push_back(bounds.range);
    space.points *= std::max(bounds.trips, 1U);
  }
  return space;
}

/// A buffer with an element for each iteration, or null without buffers.
static Value targetFor(ProgramBuilder &g, const Space &space) {
  if (!g.has("memref"))
    return nullptr;
  Shape spans;
  for (Range range : space.ranges)
    spans.push_back(range.high - range.low + 1);
  Value found = g.pick([&](const Fact &fact) {
    return kindOf(fact.type) == Kind::Buffer &&
           llvm::equal(fact.extents, spans,
                       [&](int64_t extent, int64_t span) {
                         return leastOf(g, extent) >= span;
                       }) &&
           mayAccess(g, fact, Access::Write);
  });
  if (found && g.chance(65))
    return found;
  for (int64_t &span : spans)
    span += g.below(3);
  return freshShaped(g, Kind::Buffer, spans, someType(g));
}

/// Fills `body`, in which each iteration writes its own element of `target`.
/// Gives the numbers that are left to reduce, if the loop `reduces`.
static Values buildBody(ProgramBuilder &g, Block *body, const Space &space,
                        Value target, bool isAffine, bool reduces,
                        ValueRange outerCounters = {}) {
  Values counters(outerCounters);
  llvm::append_range(counters, body->getArguments());
  Scope scope(g, body);
  g.place.runs *= space.points;
  g.place.isUnordered = true;
  g.place.firstWritable = scope.firstFact;
  if (!isAffine)
    g.place.loop = {counters.back(), space.lowers.back(), space.uppers.back(),
                    space.steps.back()};
  for (auto [counter, range] : llvm::zip(counters, space.ranges)) {
    Fact &fact = g.add(counter);
    fact.range = range;
    fact.isDim = isAffine;
  }

  Applied own;
  if (target) {
    Fact buffer = g.factOf(target);
    g.place.contended = buffer.root;
    MapBuilder map(g);
    SmallVector<AffineExpr, 2> exprs;
    for (auto [counter, range, extent] :
         llvm::zip(counters, space.ranges, buffer.extents)) {
      int64_t most = leastOf(g, extent) - 1 - range.high;
      int64_t shift =
          g.chance(g.theme.odd + 15) ? g.between(-range.low, most) : -range.low;
      // Backwards, each iteration still has an element of its own.
      if (g.chance(g.theme.odd / 4) && !isAffine)
        own.operands.push_back(arith::SubIOp::create(
            g, indexConstant(g, range.high + range.low + shift), counter));
      else if (isAffine)
        exprs.push_back(map.operand(counter).expr + shift);
      else if (shift)
        own.operands.push_back(
            arith::AddIOp::create(g, counter, indexConstant(g, shift)));
      else
        own.operands.push_back(counter);
    }
    if (isAffine)
      own = map.apply(exprs);
    if (g.chance(35))
      g.add(isAffine ? Value(affine::AffineLoadOp::create(g, target, own.map,
                                                          own.operands))
                     : memref::LoadOp::create(g, target, own.operands));
    readOuterElement(g, 50);
  }
  if (!target || g.chance(50))
    g.statements(g.nestedOps() / 2);

  Values left = finish(scope);
  for (Value &value : left)
    value = someElement(g, value);
  if (left.empty())
    left.push_back(g.chance(50) ? someValue(g, someType(g))
                                : Value(body->getArgument(0)));
  if (!target)
    return left;
  Value stored = convert(g, left.pop_back_val(), getElementTypeOrSelf(target));
  while (!left.empty() && (!reduces || g.chance(60)))
    stored = merge(g, stored, left.pop_back_val());
  if (isAffine)
    affine::AffineStoreOp::create(g, stored, target, own.map, own.operands);
  else
    memref::StoreOp::create(g, stored, target, own.operands);
  noteAccess(g, target, Access::Write);
  return left;
}

static Block *newBody(ProgramBuilder &g, size_t rank) {
  auto *body = new Block;
  for (; rank; --rank)
    body->addArgument(g.getIndexType(), g.getLoc());
  return body;
}

/// Wraps `body` in a loop over the dimensions of `space` from `first` on, one
/// for each of its arguments.
static Values closeParallel(ProgramBuilder &g, Block *body, const Space &space,
                            size_t first, const Values &reduced) {
  Values inits;
  for (Value value : reduced)
    inits.push_back(g.chance(30) ? constant(g, value.getType(), g.below(2))
                                 : someValue(g, value.getType()));
  auto part = [&](ArrayRef<Value> bounds) {
    return bounds.slice(first, body->getNumArguments());
  };
  auto loop = scf::ParallelOp::create(g, part(space.lowers), part(space.uppers),
                                      part(space.steps), inits);
  adopt(loop.getRegion(), body);
  OpBuilder::InsertionGuard guard(g);
  g.setInsertionPointToEnd(body);
  for (Region &region : scf::ReduceOp::create(g, reduced).getReductions()) {
    g.setInsertionPointToEnd(&region.front());
    scf::ReduceReturnOp::create(
        g, combine(g, region.getArgument(0), region.getArgument(1)));
  }
  return Values(loop.getResults());
}

static void buildParallel(ProgramBuilder &g, const Space &space, bool isNest) {
  Value target = targetFor(g, space);
  Block *body = newBody(g, space.ranges.size() - isNest);
  Values reduced;
  if (isNest) {
    Scope scope(g, body);
    Block *inner = newBody(g, 1);
    reduced =
        closeParallel(g, inner, space, 1,
                      buildBody(g, inner, space, target, /*isAffine=*/false,
                                /*reduces=*/true, body->getArguments()));
  } else {
    reduced =
        buildBody(g, body, space, target, /*isAffine=*/false, /*reduces=*/true);
  }
  g.addAll(closeParallel(g, body, space, 0, reduced));
}

static bool parallelOps(ProgramBuilder &g, unsigned siblings) {
  if (!mayLoop(g) || g.place.contended)
    return false;
  Space space = someSpace(g, /*isConstant=*/false);
  // Buffers made now do not come between the siblings.
  for (unsigned i = 1; i < siblings; ++i)
    targetFor(g, space);
  bool isNest = space.ranges.size() == 2 && g.chance(30);
  for (; siblings; --siblings) {
    buildParallel(g, space, isNest);
    if (siblings > 1 && g.chance(15))
      g.statement();
  }
  return true;
}

static bool forallOp(ProgramBuilder &g) {
  if (!mayLoop(g) || g.place.contended || !g.has("memref"))
    return false;
  Space space = someSpace(g, /*isConstant=*/false);
  auto spelled = [&](const Values &values) {
    return g.chance(70)
               ? getAsOpFoldResult(ValueRange(values))
               : SmallVector<OpFoldResult>(values.begin(), values.end());
  };
  Block *body = newBody(g, space.ranges.size());
  buildBody(g, body, space, targetFor(g, space), /*isAffine=*/false,
            /*reduces=*/false);
  auto loop =
      scf::ForallOp::create(g, spelled(space.lowers), spelled(space.uppers),
                            spelled(space.steps), ValueRange(), std::nullopt);
  loop.getTerminator()->moveBefore(body, body->end());
  adopt(loop.getRegion(), body);
  return true;
}

arith::AtomicRMWKind someReduction(ProgramBuilder &g, Type type) {
  using enum arith::AtomicRMWKind;
  if (!isa<FloatType>(type))
    return g.oneOf({addi, addi, muli, maxs, mins, maxu, minu, andi, ori});
  return g.allows(19) ? g.oneOf({addf, addf, mulf, maximumf, minimumf})
                      : g.oneOf({addf, mulf});
}

static bool affineParallel(ProgramBuilder &g) {
  if (!mayLoop(g) || g.place.contended)
    return false;
  Space space = someSpace(g, /*isConstant=*/true);
  // All lower bounds share their operands, as all upper bounds do.
  AffineBounds first = someAffineBounds(g);
  space.ranges[0] = first.range;
  Block *body = newBody(g, space.ranges.size());
  Values reduced = buildBody(g, body, space, targetFor(g, space),
                             /*isAffine=*/true, /*reduces=*/true);
  SmallVector<arith::AtomicRMWKind> kinds;
  {
    OpBuilder::InsertionGuard guard(g);
    g.setInsertionPointToEnd(body);
    for (Value &value : reduced) {
      if (isa<IndexType>(value.getType()))
        value = convert(g, value, g.getI64Type());
      // The verifier takes the integer extrema only for types with a sign.
      using enum arith::AtomicRMWKind;
      kinds.push_back(isa<FloatType>(value.getType())
                          ? someReduction(g, value.getType())
                          : g.oneOf({addi, addi, muli, andi, ori}));
    }
    affine::AffineYieldOp::create(g, reduced);
  }
  auto maps = [&](AffineMap map, const Values &bounds) {
    SmallVector<AffineMap> all = {map};
    for (Value bound : llvm::drop_begin(bounds))
      all.push_back(
          AffineMap::get(map.getNumDims(), map.getNumSymbols(),
                         g.getAffineConstantExpr(*getConstantIntValue(bound))));
    return all;
  };
  auto steps = llvm::map_to_vector(
      space.steps, [](Value step) { return *getConstantIntValue(step); });
  steps[0] = first.step;
  auto loop = affine::AffineParallelOp::create(
      g, ValueRange(reduced).getTypes(), kinds,
      maps(first.lower.map, space.lowers), first.lower.operands,
      maps(first.upper.map, space.uppers), first.upper.operands, steps);
  adopt(loop.getRegion(), body);
  g.addAll(loop.getResults());
  return true;
}

void addParallelLoopGenerators(Generators &generators) {
  auto parallel = [](unsigned siblings) {
    return [=](ProgramBuilder &g) { return parallelOps(g, siblings); };
  };
  generators.addOp("scf.parallel", {"scf.parallel", 15, parallel(1), 19});
  generators.addOp("scf.parallel",
                   {"scf.parallel siblings", 10, parallel(2), 19});
  generators.addOp("scf.parallel", {"scf.forall", 10, forallOp, 19});
  generators.addOp("affine.for", {"affine.parallel", 4, affineParallel});
}

} // namespace lockstep::inline gen
