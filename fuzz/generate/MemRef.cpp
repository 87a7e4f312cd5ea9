// Generates the `memref` dialect: accesses, views, and the life of buffers.

#include "fuzz/generate/Dialects.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::memref;

namespace lockstep::inline gen {

static bool load(ProgramBuilder &g) {
  return built(g, someElement(g, someShaped(g, Kind::Buffer).value));
}

static bool store(ProgramBuilder &g) {
  Fact buffer = someShaped(g, Kind::Buffer, Access::Write);
  storeElement(g, someValue(g, getElementTypeOrSelf(buffer.type)),
               buffer.value);
  return true;
}

/// Loads an element, and stores in the same place what is computed from it.
static bool update(ProgramBuilder &g) {
  Fact buffer = someShaped(g, Kind::Buffer, Access::Write);
  Value old = g.add(someElement(g, buffer.value)).value;
  Value updated = combine(g, old, partner(g, old));
  if (auto load = old.getDefiningOp<affine::AffineLoadOp>())
    affine::AffineStoreOp::create(g, updated, buffer.value, load.getMap(),
                                  load.getMapOperands());
  else
    StoreOp::create(g, updated, buffer.value,
                    old.getDefiningOp<LoadOp>().getIndices());
  noteAccess(g, buffer.value, Access::Write);
  return true;
}

static bool copy(ProgramBuilder &g) {
  Fact source = someShaped(g, Kind::Buffer);
  Type element = getElementTypeOrSelf(source.type);
  Value target =
      shapedValue(g, Kind::Buffer, source.extents, element, Access::Write);
  if (g.factOf(target).root == source.root &&
      (target != source.value || g.chance(85)))
    target = freshShaped(g, Kind::Buffer, source.extents, element);
  CopyOp::create(g, source.value, target);
  noteAccess(g, source.value, Access::Read);
  noteAccess(g, target, Access::Write);
  return true;
}

static bool atomic(ProgramBuilder &g) {
  Fact buffer = someShaped(g, Kind::Buffer, Access::Write);
  Type element = getElementTypeOrSelf(buffer.type);
  if (!isPacked(element))
    return false;
  SmallVector<Value> indices = someIndices(g, buffer.value);
  Value operand = someValue(g, element);
  noteAccess(g, buffer.value, Access::Write);
  if (g.chance(70)) {
    auto kind =
        g.chance(10) ? arith::AtomicRMWKind::assign : someReduction(g, element);
    return built(g,
                 AtomicRMWOp::create(g, kind, operand, buffer.value, indices));
  }
  auto op = GenericAtomicRMWOp::create(g, buffer.value, indices);
  {
    OpBuilder::InsertionGuard guard(g);
    g.setInsertionPointToEnd(op.getBody());
    AtomicYieldOp::create(g, combine(g, op.getCurrentValue(), operand));
  }
  return built(g, op);
}

static bool prefetch(ProgramBuilder &g) {
  Value buffer = someShaped(g, Kind::Buffer).value;
  return PrefetchOp::create(g, buffer, someIndices(g, buffer), g.chance(50),
                            g.below(4), true);
}

static bool allocate(ProgramBuilder &g) {
  Shape extents =
      g.chance(40) ? Shape(g.below(2), 1) : someShape(g, Kind::Buffer);
  localBuffer(g, extents, someType(g),
              g.chance(60) ? Storage::Heap : Storage::Stack);
  return true;
}

/// A small buffer on the stack, as a front end makes for a variable.
static bool variable(ProgramBuilder &g) {
  Type element = someType(g);
  Shape extents(g.oneOf({0, 0, 1, 1, 2}), 1);
  for (int64_t &extent : extents)
    extent += g.chance(40);
  Value slot = emptyBuffer(g, extents, element, Storage::Stack);
  for (int64_t i = 0; i < ShapedType::getNumElements(extents); ++i) {
    auto at = llvm::map_to_vector(
        delinearize(i, computeStrides(extents)),
        [&](int64_t index) { return indexConstant(g, index); });
    if (g.chance(94))
      StoreOp::create(g, someValue(g, element), slot, at);
  }
  return true;
}

/// A buffer whose layout is a map or strides of its own.
static bool allocateWithLayout(ProgramBuilder &g) {
  Shape extents = someShape(g, Kind::Buffer);
  if (extents.empty())
    return false;
  SmallVector<AffineExpr> results;
  for (int64_t dim : somePermutation(g, extents.size()))
    results.push_back(g.getAffineDimExpr(dim));
  AffineExpr last = results.pop_back_val();
  int64_t tile = g.oneOf({2, 4});
  switch (g.below(4)) {
  case 0:
    results.append({last.floorDiv(tile), last % tile});
    break;
  case 1:
    results.append({last % tile, last.floorDiv(tile)});
    break;
  default:
    results.push_back(last * g.between(1, 2) + g.between(0, 2));
  }
  Type element = someType(g);
  auto type = MemRefType::get(
      typeOf(Kind::Buffer, extents, element).getShape(), element,
      AffineMap::get(extents.size(), 0, results, g.getContext()));
  SmallVector<Value> sizes = dynamicSizes(g, type, extents);
  Value buffer = g.chance(75) ? Value(AllocOp::create(g, type, sizes))
                              : AllocaOp::create(g, type, sizes);
  fillWithLoops(g, buffer, extents, someValue(g, element));
  built(g, buffer, extents);
  noteAccess(g, buffer, Access::Write);
  return true;
}

static bool global(ProgramBuilder &g) {
  Value earlier = g.pick(
      [](const Fact &fact) { return fact.value.getDefiningOp<GetGlobalOp>(); });
  if (earlier && g.chance(50)) {
    g.addLike(g.clone(*earlier.getDefiningOp())->getResult(0),
              g.factOf(earlier));
    return true;
  }
  Shape extents = someShape(g, Kind::Buffer);
  if (!isStatic(extents))
    return false;
  bool isConstant = g.chance(40);
  g.add(globalBuffer(g, MemRefType::get(extents, someType(g)), isConstant))
      .storage = isConstant ? Storage::Constant : Storage::Borrowed;
  return true;
}

static bool reallocate(ProgramBuilder &g) {
  int64_t before = g.among(g.theme.extents), after = before + g.between(-1, 2);
  if (after == 0)
    return false;
  Type element = someType(g);
  Value old = localBuffer(g, before, element, Storage::Heap);
  g.facts.pop_back();
  if (g.chance(30))
    old =
        CastOp::create(g, MemRefType::get(ShapedType::kDynamic, element), old);
  bool isDynamic = g.chance(50);
  Value grown = ReallocOp::create(
      g, MemRefType::get(isDynamic ? ShapedType::kDynamic : after, element),
      old, isDynamic ? indexIn(g, 1, after) : nullptr);
  addMeasured(g, grown, {isDynamic ? ShapedType::kDynamic : after}).storage =
      Storage::Heap;
  return true;
}

static bool selectBuffer(ProgramBuilder &g) {
  Fact first = someShaped(g, Kind::Buffer, Access::Write);
  if (auto type = cast<MemRefType>(first.type);
      !type.getLayout().isIdentity() || type.getMemorySpace())
    return false;
  Value second = valueLike(g, first);
  return built(g, arith::SelectOp::create(g, condition(g), first.value, second),
               first.extents);
}

static bool allocaScope(ProgramBuilder &g) {
  if (!mayNest(g))
    return false;
  Branches branches(g, 1, [&] {
    if (g.chance(60))
      variable(g);
  });
  branches.attachTo<AllocaScopeReturnOp>(
      AllocaScopeOp::create(g, branches.resultTypes()));
  return true;
}

/// Keeps buffers in a table, from a loop or in a row, and takes one out again.
static bool table(ProgramBuilder &g) {
  if (!mayLoop(g))
    return false;
  Shape extents(g.below(2), 1);
  Type element = someType(g);
  auto type = MemRefType::get(extents, element);
  int64_t count = g.between(1, 3);
  Value slots = AllocOp::create(g, MemRefType::get(count, type));
  auto loop = scf::ForOp::create(g, indexConstant(g, 0),
                                 indexConstant(g, count), indexConstant(g, 1));
  {
    Scope scope(g, loop.getBody());
    g.setInsertionPointToStart(loop.getBody());
    g.add(loop.getInductionVar()).range = {0, count - 1};
    Value kept = localBuffer(g, extents, element, Storage::Heap);
    merge(g, kept, loop.getInductionVar());
    StoreOp::create(g, kept, slots, loop.getInductionVar());
  }
  return built(g, LoadOp::create(g, slots, indexIn(g, 0, count - 1)));
}

void addMemRefGenerators(Generators &generators) {
  generators.addDialects<MemRefDialect>();
  generators.addOp("memref", {"load", 40, load});
  generators.addOp("memref", {"store", 40, store});
  generators.addOp("memref", {"update", 20, update});
  generators.addOp("memref", {"memref.prefetch", 1, prefetch});
  generators.addOp("memref", {"memref.copy", 4, copy});
  generators.addOp("memref", {"memref.atomic_rmw", 3, atomic});
  generators.addOp("memref.life", {"memref.alloc", 30, allocate});
  generators.addOp("memref.life", {"memref.get_global", 6, global});
  generators.addOp("memref.life", {"memref.realloc", 3, reallocate});
  generators.addOp("memref.life", {"select of buffers", 6, selectBuffer});
  generators.addOp("memref.life", {"memref.alloca_scope", 4, allocaScope});
  generators.addOp("memref.life", {"table of buffers", 2, table});
  generators.addOp("memref.variable", {"memref.alloca", 10, variable});
  generators.addOp("memref.layout", {"memref.alloc", 10, allocateWithLayout});
}

} // namespace lockstep::inline gen
