// Generates slices of tensors, and loops over the tiles of a tensor.

#include "fuzz/generate/Dialects.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace mlir::tensor;

namespace lockstep::inline gen {

static Value extractSlice(ProgramBuilder &g, const Fact &source,
                          const Slice &slice) {
  Value part = ExtractSliceOp::create(
      g, RankedTensorType::get(slice.shape, elementOf(source)), source.value,
      slice.offsets, slice.sizes, slice.strides);
  built(g, part, slice.extents);
  return part;
}

static bool insertSlice(ProgramBuilder &g, Value part, const Fact &into,
                        const Slice &slice) {
  return built(g,
               InsertSliceOp::create(g, part, into.value, slice.offsets,
                                     slice.sizes, slice.strides),
               into.extents);
}

/// Often a slice that `whole` was lately written at, or else any.
static Slice likelySlice(ProgramBuilder &g, const Fact &whole) {
  auto written = whole.value.getDefiningOp<InsertSliceOp>();
  if (written && g.chance(40))
    if (auto earlier = written.getDest().getDefiningOp<InsertSliceOp>())
      written = earlier;
  if (!written || !g.find(written.getSource()) || !g.chance(35))
    return someSlice(g, whole.extents);
  return {written.getMixedOffsets(), written.getMixedSizes(),
          g.chance(80)
              ? written.getMixedStrides()
              : Slice::Numbers(whole.extents.size(), g.getIndexAttr(1)),
          Shape(written.getSourceType().getShape()),
          g.factOf(written.getSource()).extents};
}

static bool extractSliceOp(ProgramBuilder &g) {
  Fact source = someShaped(g, Kind::Tensor);
  return !source.extents.empty() &&
         extractSlice(g, source, likelySlice(g, source));
}

/// Inserts a new part into a tensor at hand.
static bool insertIntoSlice(ProgramBuilder &g) {
  Fact into = someShaped(g, Kind::Tensor);
  if (into.extents.empty())
    return false;
  Slice slice = likelySlice(g, into);
  Value part = shapedValueOfType(
      g, RankedTensorType::get(slice.shape, elementOf(into)), slice.extents);
  return insertSlice(g, part, into, slice);
}

/// Inserts a tensor at hand into one that is at least as large.
static bool insertAsSlice(ProgramBuilder &g) {
  Fact part = someShaped(g, Kind::Tensor);
  if (!cast<ShapedType>(part.type).hasStaticShape() || part.extents.size() > 3)
    return false;
  Shape sizes = part.extents;
  if (sizes.empty() || g.chance(25))
    sizes.insert(sizes.begin() + g.below(sizes.size() + 1), 1);
  Shape whole = sizes;
  for (int64_t &extent : whole)
    extent += extent > 8 ? 0 : g.oneOf<int64_t>({0, 0, 1, 2, extent});
  Value into = g.chance(15)
                   ? emptyTensor(g, whole, elementOf(part))
                   : shapedValue(g, Kind::Tensor, whole, elementOf(part));
  Fact target = g.factOf(into);
  return insertSlice(g, part.value, target, someSlice(g, whole, sizes));
}

static bool updateSlice(ProgramBuilder &g) {
  Fact whole = someShaped(g, Kind::Tensor);
  if (whole.extents.empty())
    return false;
  Slice slice = someSlice(g, whole.extents);
  return insertSlice(g, transformed(g, extractSlice(g, whole, slice)), whole,
                     slice);
}

/// A corner of `source` padded to its full size again, as padding a tile does.
static Value paddedCorner(ProgramBuilder &g, const Fact &source, Value filler) {
  size_t dim = g.below(source.extents.size());
  Slice slice = someSlice(g, source.extents, source.extents);
  Value size = indexIn(g, 1, source.extents[dim]);
  slice.sizes[dim] = size;
  Slice::Numbers low(source.extents.size(), g.getIndexAttr(0)), high = low;
  high[dim] =
      Value(arith::SubIOp::create(g, sizeOf(g, source.extents[dim]), size));
  Value corner = ExtractSliceOp::create(g, source.value, slice.offsets,
                                        slice.sizes, slice.strides);
  return PadOp::create(g, source.type, corner, low, high, filler);
}

static bool paddedTiles(ProgramBuilder &g) {
  Fact source = someShaped(g, Kind::Tensor);
  if (source.extents.empty() || !cast<ShapedType>(source.type).hasStaticShape())
    return false;
  Value filler = constant(g, elementOf(source), g.chance(20));
  for (unsigned count = g.between(1, 2); count; --count)
    source.value =
        paddedCorner(g, source, g.chance(85) ? filler : partner(g, filler));
  return built(g, source.value);
}

/// The tile of `whole` that starts at `start` in its dimension `dim`.
static Slice tileAt(ProgramBuilder &g, const Fact &whole, size_t dim,
                    Value start, int64_t tile) {
  Slice slice = someSlice(g, whole.extents, whole.extents);
  slice.offsets[dim] = start;
  int64_t extent = whole.extents[dim];
  if (extent >= 0 && extent % tile == 0) {
    slice.sizes[dim] = g.getIndexAttr(tile);
    slice.shape[dim] = slice.extents[dim] = tile;
    return slice;
  }
  AffineExpr rest = g.getAffineSymbolExpr(0) - g.getAffineDimExpr(0);
  auto map = AffineMap::get(1, 1, {g.getAffineConstantExpr(tile), rest},
                            g.getContext());
  Value size =
      affine::AffineMinOp::create(g, map, Values{start, sizeOf(g, extent)});
  slice.sizes[dim] = size;
  slice.shape[dim] = ShapedType::kDynamic;
  slice.extents[dim] = newExtent(g, {.value = size, .range = {1, tile}});
  return slice;
}

/// Fills the body of a tiled loop over `whole`, whose block arguments after the
/// first stand for `outputs`.
static void rewriteTiles(Scope &scope, Operation *loop, const Fact &whole,
                         ValueRange outputs, const Slice &slice) {
  ProgramBuilder &g = scope.g;
  Block *body = g.getInsertionBlock();
  SmallVector<Fact> parts;
  for (auto [output, argument] :
       llvm::zip(outputs, body->getArguments().drop_front())) {
    Fact source = whole;
    source.value = g.chance(60)   ? argument
                   : g.chance(40) ? output
                                  : valueLike(g, whole);
    parts.push_back(g.factOf(extractSlice(g, source, slice)));
  }
  g.statements(g.nestedOps() / 3);
  Values results = finishLike(scope, parts);
  auto forall = dyn_cast<scf::ForallOp>(loop);
  if (forall)
    g.setInsertionPointToEnd(forall.getTerminator().getBody());
  for (auto [i, result] : llvm::enumerate(results)) {
    Value into = body->getArgument(i + 1);
    if (i > 0 && g.chance(25))
      result = into;
    else if (forall)
      ParallelInsertSliceOp::create(g, result, into, slice.offsets, slice.sizes,
                                    slice.strides);
    else
      result = InsertSliceOp::create(g, result, into, slice.offsets,
                                     slice.sizes, slice.strides);
  }
  if (!forall)
    scf::YieldOp::create(g, results);
}

/// A loop that rewrites a tensor tile by tile, as tiling leaves it. It may skip
/// the first tile, or stop early.
static bool tiledLoop(ProgramBuilder &g, bool isParallel) {
  Fact whole = someShaped(g, Kind::Tensor);
  if (whole.extents.empty() || !mayLoop(g))
    return false;
  size_t dim = g.below(whole.extents.size());
  int64_t tile = g.between(1, 3), least = leastOf(g, whole.extents[dim]);
  Value lower = indexConstant(g, g.chance(g.theme.odd / 2) ? tile : 0);
  Value upper = g.chance(g.theme.odd / 2) ? indexIn(g, 0, least)
                                          : sizeOf(g, whole.extents[dim]);
  Value step = indexConstant(g, tile);
  Values outputs = {whole.value};
  if (g.chance(25))
    outputs.push_back(valueLike(g, whole));
  Operation *loop = isParallel
                        ? scf::ForallOp::create(g, getAsOpFoldResult(lower),
                                                getAsOpFoldResult(upper),
                                                getAsOpFoldResult(step),
                                                outputs, std::nullopt)
                              .getOperation()
                        : scf::ForOp::create(g, lower, upper, step, outputs);
  {
    Block *body = &loop->getRegion(0).front();
    Scope scope(g, body);
    g.setInsertionPointToStart(body);
    g.place.runs *= 3;
    g.place.loop = {body->getArgument(0), lower, upper, step};
    if (isParallel) {
      g.place.isUnordered = true;
      g.place.firstWritable = scope.firstFact;
    }
    rewriteTiles(scope, loop, whole, outputs,
                 tileAt(g, whole, dim, body->getArgument(0), tile));
  }
  for (Value result : loop->getResults())
    built(g, result, whole.extents);
  return true;
}

void addTensorSliceGenerators(Generators &generators) {
  auto add = [&](StringRef name, unsigned weight,
                 bool (*build)(ProgramBuilder &), unsigned since = 16) {
    generators.addOp("tensor.slice", {name.str(), weight, build, since});
  };
  generators.addOp("tensor", {"tensor.extract_slice", 20, extractSliceOp});
  add("tensor.extract_slice", 20, extractSliceOp);
  add("tensor.insert_slice", 10, insertIntoSlice);
  add("tensor as a slice", 15, insertAsSlice);
  add("slice update", 12, updateSlice);
  add("padded tile", 4, paddedTiles);
  add("tiled scf.for", 4,
      [](ProgramBuilder &g) { return tiledLoop(g, false); });
  add(
      "tiled scf.forall", 6,
      [](ProgramBuilder &g) { return tiledLoop(g, true); }, 19);
}

} // namespace lockstep::inline gen
