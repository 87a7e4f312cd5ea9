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
      int64_t upper = lower + g.theme.trips;
      bounds = {indexConstant(g, lower),
                indexConstant(g, upper),
                indexConstant(g, g.chance(g.theme.odd) ? 2 : 1),
                {lower, upper - 1},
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
                        Value target, bool isAffine, bool reduces) {
  Scope scope(g, body);
  g.place.runs *= space.points;
  g.place.isUnordered = true;
  g.place.firstWritable = scope.firstFact;
  for (auto [counter, range] : llvm::zip(body->getArguments(), space.ranges)) {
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
         llvm::zip(body->getArguments(), space.ranges, buffer.extents)) {
      int64_t most = leastOf(g, extent) - 1 - range.high;
      int64_t shift =
          g.chance(g.theme.odd + 15) ? g.between(-range.low, most) : -range.low;
      if (isAffine)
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

static Block *newBody(ProgramBuilder &g, const Space &space) {
  auto *body = new Block;
  for (size_t i = 0; i < space.ranges.size(); ++i)
    body->addArgument(g.getIndexType(), g.getLoc());
  return body;
}

static void buildParallel(ProgramBuilder &g, const Space &space) {
  Block *body = newBody(g, space);
  Values reduced = buildBody(g, body, space, targetFor(g, space),
                             /*isAffine=*/false, /*reduces=*/true);
  Values inits;
  for (Value value : reduced)
    inits.push_back(someValue(g, value.getType()));
  auto loop = scf::ParallelOp::create(g, space.lowers, space.uppers,
                                      space.steps, inits);
  adopt(loop.getRegion(), body);
  g.addAll(loop.getResults());
  OpBuilder::InsertionGuard guard(g);
  g.setInsertionPointToEnd(body);
  for (Region &region : scf::ReduceOp::create(g, reduced).getReductions()) {
    g.setInsertionPointToEnd(&region.front());
    scf::ReduceReturnOp::create(
        g, combine(g, region.getArgument(0), region.getArgument(1)));
  }
}

static bool parallelOps(ProgramBuilder &g, unsigned siblings) {
  if (!mayLoop(g) || g.place.contended)
    return false;
  Space space = someSpace(g, /*isConstant=*/false);
  // Buffers made now do not come between the siblings.
  for (unsigned i = 1; i < siblings; ++i)
    targetFor(g, space);
  for (; siblings; --siblings)
    buildParallel(g, space);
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
  Block *body = newBody(g, space);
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
  Block *body = newBody(g, space);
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
  auto maps = [&](const Values &bounds) {
    return llvm::map_to_vector(bounds, [&](Value bound) {
      return g.getConstantAffineMap(*getConstantIntValue(bound));
    });
  };
  auto steps = llvm::map_to_vector(
      space.steps, [](Value step) { return *getConstantIntValue(step); });
  auto loop = affine::AffineParallelOp::create(
      g, ValueRange(reduced).getTypes(), kinds, maps(space.lowers), {},
      maps(space.uppers), {}, steps);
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
