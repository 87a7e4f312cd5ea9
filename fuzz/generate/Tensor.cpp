// Generates the `tensor` dialect, and loops over the tiles of a tensor.

#include "fuzz/generate/Dialects.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::tensor;

namespace lockstep::inline gen {

static Fact someTensor(ProgramBuilder &g) {
  return someShaped(g, Kind::Tensor);
}

static Type elementOf(const Fact &fact) {
  return getElementTypeOrSelf(fact.type);
}

Value transformed(ProgramBuilder &g, Value value) {
  Fact model = g.factOf(value);
  size_t first = g.facts.size();
  if (kindOf(model.type) == Kind::Vector && g.chance(60))
    return combine(g, value, partner(g, value));
  if (g.opsLeft() && g.chance(70))
    g.statement();
  for (const Fact &fact : llvm::reverse(ArrayRef(g.facts).drop_front(first)))
    if (fact.type == model.type && fact.extents == model.extents)
      return fact.value;
  return g.chance(20) ? value : merge(g, value, someValue(g, elementOf(model)));
}

static bool extract(ProgramBuilder &g) {
  return built(g, someElement(g, someTensor(g).value));
}

static bool insert(ProgramBuilder &g) {
  Fact into = someTensor(g);
  merge(g, into.value, someValue(g, elementOf(into)));
  return true;
}

static bool fromElements(ProgramBuilder &g) {
  Shape shape = someShape(g, Kind::Vector);
  if (ShapedType::getNumElements(shape) > 8)
    return false;
  Type element = someType(g);
  Values elements;
  for (int64_t count = ShapedType::getNumElements(shape); count; --count)
    elements.push_back(elements.empty() ? someValue(g, element)
                                        : partner(g, elements.back()));
  return built(g, FromElementsOp::create(
                      g, RankedTensorType::get(shape, element), elements));
}

/// The body of a tensor.generate or tensor.pad.
static Block *elementBody(ProgramBuilder &g, ArrayRef<int64_t> extents,
                          Type element) {
  auto *body = new Block;
  Scope scope(g, body);
  g.place.isUnordered = true;
  g.place.firstWritable = scope.firstFact;
  for (int64_t extent : extents) {
    g.place.runs *= leastOf(g, extent);
    Fact &index = g.add(body->addArgument(g.getIndexType(), g.getLoc()));
    if (extent >= 0)
      index.range = {0, extent - 1};
  }
  readOuterElement(g, 50);
  g.compute();
  Fact model;
  model.type = element;
  tensor::YieldOp::create(g, finishLike(scope, model)[0]);
  return body;
}

static bool generate(ProgramBuilder &g) {
  if (!mayLoop(g))
    return false;
  Shape extents = someShape(g, Kind::Tensor);
  ShapedType type = typeOf(Kind::Tensor, extents, someType(g));
  if (g.chance(20))
    type = type.clone(castShape(g, extents));
  Block *body = elementBody(g, extents, type.getElementType());
  auto op = GenerateOp::create(g, type, dynamicSizes(g, type, extents));
  adopt(op.getBody(), body);
  return built(g, op, extents);
}

static bool splat(ProgramBuilder &g) {
  Shape extents = someShape(g, Kind::Tensor);
  ShapedType type = typeOf(Kind::Tensor, extents, someType(g));
  return built(g,
               SplatOp::create(g, someValue(g, type.getElementType()), type,
                               dynamicSizes(g, type, extents)),
               extents);
}

static bool castOp(ProgramBuilder &g) {
  Fact source = someTensor(g);
  auto type = cast<ShapedType>(source.type);
  Type to = !type.hasStaticShape() && g.chance(50)
                ? typeOf(Kind::Tensor, source.extents, elementOf(source))
                : type.clone(castShape(g, source.extents));
  return to != type &&
         built(g, CastOp::create(g, to, source.value), source.extents);
}

static bool dim(ProgramBuilder &g) {
  Fact source = someTensor(g);
  if (source.extents.empty())
    return false;
  built(g, DimOp::create(g, source.value,
                         indexIn(g, 0, source.extents.size() - 1)));
  // A size says too little of a tensor to count as its use.
  if (source.value.hasOneUse() && g.chance(70))
    built(g, someElement(g, source.value));
  return true;
}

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

/// Often the slice that `whole` was last written at, or else any.
static Slice likelySlice(ProgramBuilder &g, const Fact &whole) {
  auto written = whole.value.getDefiningOp<InsertSliceOp>();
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
  Fact source = someTensor(g);
  return !source.extents.empty() &&
         extractSlice(g, source, likelySlice(g, source));
}

/// Inserts a new part into a tensor at hand.
static bool insertIntoSlice(ProgramBuilder &g) {
  Fact into = someTensor(g);
  if (into.extents.empty())
    return false;
  Slice slice = likelySlice(g, into);
  Value part = shapedValueOfType(
      g, RankedTensorType::get(slice.shape, elementOf(into)), slice.extents);
  return insertSlice(g, part, into, slice);
}

/// Inserts a tensor at hand into one that is at least as large.
static bool insertAsSlice(ProgramBuilder &g) {
  Fact part = someTensor(g);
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
  Fact whole = someTensor(g);
  if (whole.extents.empty())
    return false;
  Slice slice = someSlice(g, whole.extents);
  return insertSlice(g, transformed(g, extractSlice(g, whole, slice)), whole,
                     slice);
}

static bool collapse(ProgramBuilder &g) {
  Fact source = someTensor(g);
  if (!isStatic(source.extents))
    return false;
  Reshape reshape = someCollapse(g, source.extents);
  if (reshape.extents.size() == source.extents.size() ||
      (reshape.groups.empty() &&
       !cast<ShapedType>(source.type).hasStaticShape()))
    return false;
  return built(g, CollapseShapeOp::create(g, source.value, reshape.groups),
               reshape.extents);
}

static bool expand(ProgramBuilder &g) {
  Fact source = someTensor(g);
  if (!isStatic(source.extents) || source.extents.size() > 3)
    return false;
  auto type = cast<ShapedType>(source.type);
  Reshape reshape = someExpansion(g, source.extents);
  Shape shape = reshape.extents;
  SmallVector<OpFoldResult> sizes =
      getAsIndexOpFoldResult(g.getContext(), shape);
  for (auto [dim, group] : llvm::enumerate(reshape.groups)) {
    if (type.isDynamicDim(dim)) {
      int64_t dynamic = g.among(group);
      sizes[dynamic] = indexConstant(g, shape[dynamic]);
      shape[dynamic] = ShapedType::kDynamic;
    }
  }
  return built(g,
               ExpandShapeOp::create(g, type.clone(shape), source.value,
                                     reshape.groups, sizes),
               reshape.extents);
}

static bool reshapeOp(ProgramBuilder &g) {
  Fact source = someTensor(g);
  if (!isStatic(source.extents) || source.extents.empty())
    return false;
  Shape extents = source.extents;
  g.shuffle(extents);
  if (g.chance(40))
    extents = {ShapedType::getNumElements(extents)};
  Values sizes;
  for (int64_t extent : extents)
    sizes.push_back(indexConstant(g, extent));
  auto type = cast<ShapedType>(source.type)
                  .clone(g.chance(50) ? extents : castShape(g, extents));
  return built(g,
               ReshapeOp::create(g, type, source.value,
                                 FromElementsOp::create(g, sizes)),
               extents);
}

static bool pad(ProgramBuilder &g) {
  Fact source = someTensor(g);
  if (source.extents.empty() || !mayLoop(g))
    return false;
  Shape extents = source.extents;
  SmallVector<OpFoldResult> low, high;
  for (int64_t &extent : extents) {
    for (auto *side : {&low, &high}) {
      int64_t amount =
          extent < 0 || extent > 8 ? 0 : g.oneOf({0, 0, 0, 1, 1, 2});
      extent += amount;
      side->push_back(g.chance(g.theme.dynamic / 3)
                          ? OpFoldResult(indexConstant(g, amount))
                          : g.getIndexAttr(amount));
    }
  }
  Value filler = g.chance(50) ? constant(g, elementOf(source), g.below(2))
                              : someValue(g, elementOf(source));
  Block *body =
      g.chance(15) ? elementBody(g, extents, elementOf(source)) : nullptr;
  auto op = PadOp::create(g, Type(), source.value, low, high, filler,
                          /*nofold=*/g.chance(10));
  if (body)
    adopt(op.getRegion(), body);
  return built(g, op, extents);
}

static bool concat(ProgramBuilder &g) {
  Fact first = someTensor(g);
  if (first.extents.empty())
    return false;
  size_t dim = g.below(first.extents.size());
  if (first.extents[dim] < 0 || first.extents[dim] > 8)
    return false;
  Shape extents = first.extents;
  Values inputs = {first.value};
  for (unsigned more = g.oneOf({0, 1, 1, 1, 2}); more; --more) {
    Shape next = first.extents;
    if (g.chance(40))
      next[dim] = g.between(1, 3);
    extents[dim] += next[dim];
    inputs.push_back(shapedValue(g, Kind::Tensor, next, elementOf(first)));
  }
  g.shuffle(inputs);
  return built(g, ConcatOp::create(g, dim, inputs), extents);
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
  slice.extents[dim] = ~int64_t(g.frame.sizes.size());
  g.frame.sizes.push_back({.value = size, .range = {1, tile}});
  return slice;
}

/// A loop that rewrites a tensor tile by tile, as tiling leaves it.
static bool tiledLoop(ProgramBuilder &g, bool isParallel) {
  Fact whole = someTensor(g);
  if (whole.extents.empty() || !mayLoop(g))
    return false;
  size_t dim = g.below(whole.extents.size());
  int64_t tile = g.between(1, 3);
  Value extent = sizeOf(g, whole.extents[dim]);
  Fact source = g.chance(50) ? g.factOf(valueLike(g, whole)) : Fact();
  Operation *loop =
      isParallel ? scf::ForallOp::create(g, OpFoldResult(g.getIndexAttr(0)),
                                         getAsOpFoldResult(extent),
                                         OpFoldResult(g.getIndexAttr(tile)),
                                         whole.value, std::nullopt)
                       .getOperation()
                 : scf::ForOp::create(g, indexConstant(g, 0), extent,
                                      indexConstant(g, tile), whole.value);
  {
    Block *body = &loop->getRegion(0).front();
    Scope scope(g, body);
    g.setInsertionPointToStart(body);
    g.place.runs *= 3;
    if (isParallel) {
      g.place.isUnordered = true;
      g.place.firstWritable = scope.firstFact;
    }
    Fact shared = whole;
    shared.value = body->getArgument(1);
    Slice slice = tileAt(g, whole, dim, body->getArgument(0), tile);
    Fact part =
        g.factOf(extractSlice(g, source.value ? source : shared, slice));
    g.statements(g.nestedOps() / 3);
    Value result = finishLike(scope, part)[0];
    if (isParallel) {
      g.setInsertionPointToEnd(
          cast<scf::ForallOp>(loop).getTerminator().getBody());
      ParallelInsertSliceOp::create(g, result, shared.value, slice.offsets,
                                    slice.sizes, slice.strides);
    } else {
      insertSlice(g, result, shared, slice);
      scf::YieldOp::create(g, g.facts.back().value);
    }
  }
  return built(g, loop->getResult(0), whole.extents);
}

void addTensorGenerators(Generators &generators) {
  generators.addDialects<TensorDialect>();
  auto add = [&](StringRef name, unsigned weight,
                 bool (*build)(ProgramBuilder &), unsigned since = 16) {
    generators.addOp("tensor",
                     {("tensor." + name).str(), weight, build, since});
  };
  add("extract", 15, extract);
  add("insert", 10, insert);
  add("from_elements", 5, fromElements);
  add("generate", 6, generate);
  add("splat", 3, splat, 22);
  add("cast", 8, castOp);
  add("dim", 5, dim);
  add("collapse_shape", 10, collapse);
  add("expand_shape", 10, expand, 19);
  add("reshape", 3, reshapeOp);
  add("pad", 10, pad);
  add("concat", 6, concat, 19);
  add("extract_slice", 20, extractSliceOp);
  generators.addOp("tensor.slice",
                   {"tensor.extract_slice", 20, extractSliceOp});
  generators.addOp("tensor.slice",
                   {"tensor.insert_slice", 10, insertIntoSlice});
  generators.addOp("tensor.slice", {"tensor as a slice", 15, insertAsSlice});
  generators.addOp("tensor.slice", {"slice update", 12, updateSlice});
  generators.addOp("tensor.slice", {"tiled scf.for", 4, [](ProgramBuilder &g) {
                                      return tiledLoop(g, false);
                                    }});
  generators.addOp("tensor.slice",
                   {"tiled scf.forall", 4,
                    [](ProgramBuilder &g) { return tiledLoop(g, true); }, 19});
  generators.addOp("tensor.arith",
                   {"pointwise on tensors", 10, [](ProgramBuilder &g) {
                      someTensor(g);
                      return g.compute(Lanes::Tensor);
                    }});
}

} // namespace lockstep::inline gen
