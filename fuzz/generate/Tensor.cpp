// Generates the `tensor` dialect, but for slices.

#include "fuzz/generate/Dialects.h"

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

Block *elementBody(ProgramBuilder &g, ArrayRef<int64_t> extents, Type element) {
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
  tensor::YieldOp::create(g, finishLike(scope, Fact{.type = element})[0]);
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
  overwriteInputsOf(g, op);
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

static bool collapse(ProgramBuilder &g) {
  Fact source = someTensor(g);
  Reshape reshape = someCollapse(g, source.extents);
  if (reshape.extents.size() == source.extents.size() ||
      (reshape.groups.empty() &&
       !cast<ShapedType>(source.type).hasStaticShape()))
    return false;
  addMeasured(g, CollapseShapeOp::create(g, source.value, reshape.groups),
              reshape.extents);
  return true;
}

static bool expand(ProgramBuilder &g) {
  Fact source = someTensor(g);
  if (source.extents.size() > 3)
    return false;
  auto type = cast<ShapedType>(source.type);
  Reshape reshape = someExpansion(g, source.extents);
  auto [shape, sizes] = expandedShape(g, type, reshape);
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

/// `extent` made longer, as `addMeasured` takes it.
static int64_t grown(int64_t extent, int64_t amount) {
  if (amount == 0)
    return extent;
  return extent < 0 || amount < 0 ? ShapedType::kDynamic : extent + amount;
}

/// A slice of `source` that has no elements.
static Value emptied(ProgramBuilder &g, const Fact &source, size_t dim) {
  Slice slice = someSlice(g, source.extents, source.extents);
  slice.sizes[dim] = spelled(g, 0);
  return ExtractSliceOp::create(g, source.value, slice.offsets, slice.sizes,
                                slice.strides);
}

static bool pad(ProgramBuilder &g) {
  Fact source = someTensor(g);
  if (source.extents.empty() || !mayLoop(g))
    return false;
  Shape extents = source.extents;
  if (g.chance(4)) {
    size_t dim = g.below(extents.size());
    source.value = emptied(g, source, dim);
    extents[dim] = 0;
  }
  SmallVector<OpFoldResult> low, high;
  bool isHighOnly = g.chance(30);
  for (int64_t &extent : extents) {
    for (auto *side : {&low, &high}) {
      int64_t amount = extent > 8    ? 0
                       : extent == 0 ? 1
                                     : g.oneOf({0, 0, 0, 1, 1, 2});
      if (isHighOnly && side == &low)
        amount = 0;
      bool varies = amount && extent && g.chance(g.theme.dynamic / 3);
      side->push_back(varies ? indexIn(g, 0, amount) : spelled(g, amount));
      extent = grown(extent, varies ? -1 : amount);
    }
  }
  Value filler = g.chance(50) ? constant(g, elementOf(source), g.below(2))
                              : someValue(g, elementOf(source));
  Block *body = isStatic(extents) && g.chance(20)
                    ? elementBody(g, extents, elementOf(source))
                    : nullptr;
  auto op = PadOp::create(g, Type(), source.value, low, high, filler,
                          /*nofold=*/g.chance(10));
  if (body)
    adopt(op.getRegion(), body);
  overwriteInputsOf(g, op);
  addMeasured(g, op, extents);
  return true;
}

static bool concat(ProgramBuilder &g) {
  Fact first = someTensor(g);
  size_t dim = g.below(first.extents.size());
  if (first.extents.empty() || first.extents[dim] > 8)
    return false;
  Shape extents = first.extents;
  Values inputs = {first.value};
  if (g.chance(6))
    inputs.push_back(emptied(g, first, dim));
  for (unsigned more = g.oneOf({0, 1, 1, 1, 2}); more; --more) {
    Shape next = first.extents;
    if (g.chance(40))
      next[dim] = g.between(1, 3);
    extents[dim] = grown(extents[dim], next[dim]);
    inputs.push_back(shapedValue(g, Kind::Tensor, next, elementOf(first)));
  }
  g.shuffle(inputs);
  addMeasured(g, ConcatOp::create(g, dim, inputs), extents);
  return true;
}

/// To an unranked type, and back to one with a rank.
static bool unranked(ProgramBuilder &g) {
  Fact source = someTensor(g);
  Value any = CastOp::create(g, UnrankedTensorType::get(elementOf(source)),
                             source.value);
  if (g.chance(30))
    built(g, RankOp::create(g, any));
  Type to =
      RankedTensorType::get(castShape(g, source.extents), elementOf(source));
  return built(g, CastOp::create(g, to, any), source.extents);
}

/// From integers to floats, whose NaNs would have no bits to give back.
static bool bitcast(ProgramBuilder &g) {
  Fact source = someTensor(g);
  if (!elementOf(source).isInteger(32) && !elementOf(source).isInteger(64))
    return false;
  Type to =
      elementOf(source).isInteger(32) ? Type(g.getF32Type()) : g.getF64Type();
  return built(g,
               BitcastOp::create(g, withElement(source.type, to), source.value),
               source.extents);
}

/// Takes rows out of a tensor, or puts others in.
static bool rows(ProgramBuilder &g, bool scatters) {
  Fact whole = someTensor(g);
  if (whole.extents.empty() || !cast<ShapedType>(whole.type).hasStaticShape())
    return false;
  SmallVector<int64_t> order = somePermutation(g, whole.extents[0]);
  order.resize(g.between(1, order.size()));
  Shape shape = whole.extents;
  shape[0] = order.size();
  Value indices =
      constant(g, DenseElementsAttr::get(
                      RankedTensorType::get({shape[0], 1}, g.getI64Type()),
                      ArrayRef(order)));
  if (g.chance(50))
    shape.insert(shape.begin() + 1, 1);
  auto type = RankedTensorType::get(shape, elementOf(whole));
  int64_t dims[] = {0};
  if (!scatters)
    return built(g, GatherOp::create(g, type, whole.value, indices, dims));
  return built(
      g, ScatterOp::create(g, whole.type, shapedValueOfType(g, type, shape),
                           whole.value, indices, dims, /*unique=*/true));
}

static bool select(ProgramBuilder &g) {
  Fact first = someTensor(g);
  Value second = valueLike(g, first);
  return built(g, arith::SelectOp::create(g, condition(g), first.value, second),
               first.extents);
}

/// A loop or a branch after which a tensor's size depends on the way taken.
static bool resize(ProgramBuilder &g) {
  Fact first = someTensor(g);
  if (first.extents.empty() || !mayLoop(g))
    return false;
  size_t dim = g.below(first.extents.size());
  Shape other = first.extents, open = first.extents;
  other[dim] = g.between(1, 3);
  open[dim] = ShapedType::kDynamic;
  ShapedType type = typeOf(Kind::Tensor, open, elementOf(first));
  auto opened = [&](Value value) -> Value {
    return value.getType() == type ? value : CastOp::create(g, type, value);
  };
  Value start = opened(first.value);
  if (g.chance(30)) {
    Value next = opened(shapedValue(g, Kind::Tensor, other, elementOf(first)));
    auto branch =
        scf::IfOp::create(g, type, condition(g), /*withElseRegion=*/true);
    addMeasured(g, branch.getResult(0), open);
    OpBuilder::InsertionGuard guard(g);
    for (auto [region, value] :
         llvm::zip(branch->getRegions(), Values{start, next})) {
      g.setInsertionPointToEnd(&region.front());
      scf::YieldOp::create(g, value);
    }
    return true;
  }
  Bounds bounds = someBounds(g, g.getIndexType());
  auto loop = scf::ForOp::create(g, bounds.lower, bounds.upper, bounds.step,
                                 Values{start, indexConstant(g, 0)});
  {
    Scope scope(g, loop.getBody());
    enterLoop(g, bounds, loop.getInductionVar());
    Value current = addMeasured(g, loop.getRegionIterArg(0), open).value;
    Value sizes = arith::AddIOp::create(g, loop.getRegionIterArg(1),
                                        DimOp::create(g, current, dim));
    Value next = shapedValue(g, Kind::Tensor, other, elementOf(first));
    scf::YieldOp::create(g, Values{opened(merge(g, next, current)), sizes});
  }
  g.add(loop.getResult(1));
  addMeasured(g, loop.getResult(0), open);
  return !g.chance(50) || built(g, DimOp::create(g, loop.getResult(0), dim));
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
  add("dim", 8, dim);
  add("collapse_shape", 10, collapse);
  add("expand_shape", 10, expand, 19);
  add("reshape", 3, reshapeOp);
  add("pad", 10, pad);
  add("concat", 6, concat, 19);
  add("cast to unranked", 2, unranked);
  add("bitcast", 1, bitcast, 19);
  add("gather", 1, [](ProgramBuilder &g) { return rows(g, false); });
  add("scatter", 1, [](ProgramBuilder &g) { return rows(g, true); });
  generators.addOp("tensor", {"select of tensors", 3, select});
  generators.addOp("tensor", {"tensor that changes size", 3, resize});
  generators.addOp("tensor.arith",
                   {"pointwise on tensors", 10, [](ProgramBuilder &g) {
                      someTensor(g);
                      return g.compute(Lanes::Tensor);
                    }});
}

} // namespace lockstep::inline gen
