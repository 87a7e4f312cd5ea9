// Generates the named ops of the `linalg` dialect.

#include "fuzz/generate/Structured.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::linalg;

namespace lockstep::inline gen {
namespace {

/// The first input of a named op, which decides the rest.
struct Subject : Fact {
  explicit Subject(ProgramBuilder &g)
      : Fact(someShaped(g, structuredKind(g))), g(g), kind(kindOf(type)),
        element(getElementTypeOrSelf(type)) {}

  /// One of rank `rank`, if need be a new one.
  Subject(ProgramBuilder &g, size_t rank) : Subject(g) {
    if (extents.size() == rank)
      return;
    extents.resize(rank);
    for (int64_t &extent : extents)
      extent = std::min<int64_t>(someExtent(g, kind), 4);
    value = shapedValue(g, kind, extents, element);
    type = value.getType();
  }

  Value input(ArrayRef<int64_t> shape) const {
    return shapedValue(g, kind, shape, element);
  }
  Value overwritten(ArrayRef<int64_t> shape, ValueRange inputs) const {
    return someOutput(g, kind, shape, element, /*isRead=*/false, inputs);
  }
  Value accumulator(ArrayRef<int64_t> shape, ValueRange inputs) const {
    return someOutput(g, kind, shape, accumulatorFor(g, element),
                      /*isRead=*/true, inputs);
  }
  /// Named ops have no arithmetic on `index`, and little on `i1`.
  bool isArithmetic() const {
    return !isa<IndexType>(element) && widthOf(element) > 1;
  }

  ProgramBuilder &g;
  Kind kind;
  Type element;
};

} // namespace

template <typename Op>
static bool named(ProgramBuilder &g, ValueRange inputs, Value output,
                  ArrayRef<NamedAttribute> attributes = {}) {
  return builtStructured(
      g, Op::create(g, resultsFor(output), inputs, output, attributes));
}

/// Sometimes, the attribute that makes an op extend its inputs with zeros.
static SmallVector<NamedAttribute, 1> someCast(ProgramBuilder &g) {
  if (!g.chance(25))
    return {};
  return {{"cast", TypeFnAttr::get(g.getContext(), TypeFn::cast_unsigned)}};
}

static bool fill(ProgramBuilder &g) {
  Fact like = someShaped(g, structuredKind(g), Access::Write);
  Type element = getElementTypeOrSelf(like.type);
  Value output = like.root || g.chance(30)
                     ? like.value
                     : emptyTensor(g, like.extents, element);
  Value filler =
      g.chance(50) ? someConstant(g, element) : someValue(g, element);
  return named<FillOp>(g, filler, output);
}

static bool copy(ProgramBuilder &g) {
  Subject from(g);
  Value output = someOutput(g, from.kind, from.extents,
                            accumulatorFor(g, from.element), false, from.value);
  return named<CopyOp>(g, from.value, output, someCast(g));
}

template <typename Op, unsigned Arity, Number Elements = Number::Any>
static bool pointwise(ProgramBuilder &g) {
  Subject first(g);
  if (!first.isArithmetic() || !isNumber(first.element, Elements))
    return false;
  Values inputs = {first.value};
  if (Arity == 2)
    inputs.insert(inputs.begin() + g.below(2), first.input(first.extents));
  return named<Op>(g, inputs, first.overwritten(first.extents, inputs));
}

static bool elementwise(ProgramBuilder &g) {
  Subject first(g);
  if (!first.isArithmetic())
    return false;
  using enum ElementwiseKind;
  bool isUnary = isa<FloatType>(first.element) && g.chance(40);
  ElementwiseKind kind = isUnary ? g.oneOf({negf, abs, floor, square})
                                 : g.oneOf({add, sub, mul, max_signed});
  size_t rank = first.extents.size();
  SmallVector<AffineMap> maps(3 - isUnary, g.getMultiDimIdentityMap(rank));
  Values inputs = {first.value};
  Shape result = first.extents;
  if (rank > 1 && g.chance(g.theme.odd)) {
    size_t which = g.chance(50) ? maps.size() - 1 : 1;
    maps[which] =
        AffineMap::getPermutationMap(somePermutation(g, rank), g.getContext());
    result = Shape(applyPermutationMap(maps.back(), ArrayRef(first.extents)));
  }
  if (!isUnary)
    inputs.push_back(
        first.input(applyPermutationMap(maps[1], ArrayRef(first.extents))));
  return builtStructured(
      g, ElementwiseOp::create(g, inputs, first.overwritten(result, inputs),
                               ElementwiseKindAttr::get(g.getContext(), kind),
                               g.getAffineMapArrayAttr(maps)));
}

static bool map(ProgramBuilder &g) {
  Subject first(g);
  Values inputs = {first.value, first.input(first.extents)};
  auto op = MapOp::create(g, inputs, first.overwritten(first.extents, inputs),
                          [](OpBuilder &, Location, ValueRange) {});
  OpBuilder::InsertionGuard guard(g);
  Block *body = op.getBody();
  g.setInsertionPointToEnd(body);
  linalg::YieldOp::create(
      g, combine(g, body->getArgument(0), body->getArgument(g.chance(85))));
  return builtStructured(g, op);
}

static bool reduce(ProgramBuilder &g) {
  Subject from(g);
  Shape kept, dims;
  for (auto [dim, extent] : llvm::enumerate(from.extents)) {
    if (g.chance(55))
      dims.push_back(dim);
    else
      kept.push_back(extent);
  }
  if (dims.empty())
    return false;
  Value output = someOutput(g, from.kind, kept, from.element, true, from.value);
  auto op = ReduceOp::create(g, from.value, output, dims,
                             [](OpBuilder &, Location, ValueRange) {});
  OpBuilder::InsertionGuard guard(g);
  Block *body = op.getBody();
  g.setInsertionPointToEnd(body);
  linalg::YieldOp::create(
      g, combine(g, body->getArgument(0), body->getArgument(1)));
  return builtStructured(g, op);
}

/// These ops want the same static and dynamic dimensions on both sides.
static Value outputOfShape(const Subject &from, ArrayRef<int64_t> shape,
                           ArrayRef<int64_t> extents) {
  Value output = from.overwritten(extents, from.value);
  return cast<ShapedType>(output.getType()).getShape() == shape ? output
                                                                : nullptr;
}

static bool transpose(ProgramBuilder &g) {
  Subject from(g);
  if (from.extents.empty())
    return false;
  SmallVector<int64_t> order = somePermutation(g, from.extents.size());
  Value output = outputOfShape(
      from, applyPermutation(cast<ShapedType>(from.type).getShape(), order),
      applyPermutation(ArrayRef(from.extents), order));
  return output &&
         builtStructured(g, TransposeOp::create(g, from.value, output, order));
}

static bool broadcast(ProgramBuilder &g) {
  Subject from(g);
  if (from.extents.size() > 2)
    return false;
  Shape extents = from.extents, shape(cast<ShapedType>(from.type).getShape());
  int64_t dim = g.below(extents.size() + 1), size = g.among(g.theme.extents);
  extents.insert(extents.begin() + dim, size);
  shape.insert(shape.begin() + dim, size);
  Value output = outputOfShape(from, shape, extents);
  return output &&
         builtStructured(g, BroadcastOp::create(g, from.value, output, dim));
}

/// An op whose operands have the dimensions that these letters name.
template <typename Op>
static bool product(ProgramBuilder &g, StringRef lhs, StringRef rhs,
                    StringRef result, bool casts = false) {
  Subject first(g, lhs.size());
  if (isa<IndexType>(first.element) || g.place.runs > 8)
    return false;
  llvm::SmallDenseMap<char, int64_t> sizes;
  for (auto [letter, extent] : llvm::zip(lhs, first.extents))
    sizes[letter] = extent;
  auto shapeOf = [&](StringRef letters) {
    return llvm::map_to_vector<4>(letters, [&](char letter) {
      return sizes
          .try_emplace(letter, std::min<int64_t>(someExtent(g, first.kind), 4))
          .first->second;
    });
  };
  Values inputs = {first.value, first.input(shapeOf(rhs))};
  Value output = first.accumulator(shapeOf(result), inputs);
  return named<Op>(g, inputs, output,
                   casts ? someCast(g) : SmallVector<NamedAttribute, 1>());
}

/// A one-dimensional window over an image of batch, width and channel.
template <typename Op, unsigned FilterRank>
static bool window(ProgramBuilder &g) {
  Subject image(g, 3);
  if (!image.isArithmetic() || !isStatic(image.extents) || g.place.runs > 4)
    return false;
  int64_t width = image.extents[1], channels = image.extents[2];
  int64_t stride = g.between(1, 2), dilation = g.between(1, 2);
  int64_t taps = std::min(g.between(1, 2), (width - 1) / dilation + 1);
  Shape filter = {taps, channels, g.between(1, 2)};
  filter.resize(FilterRank);
  Shape result = {image.extents[0],
                  (width - 1 - (taps - 1) * dilation) / stride + 1,
                  FilterRank == 3 ? filter[2] : channels};
  Values inputs = {image.value, image.input(filter)};
  return named<Op>(g, inputs, image.accumulator(result, inputs),
                   {{"strides", g.getI64TensorAttr(stride)},
                    {"dilations", g.getI64TensorAttr(dilation)}});
}

static bool pack(ProgramBuilder &g) {
  Subject from(g);
  size_t rank = from.extents.size();
  if (from.kind != Kind::Tensor || rank == 0 || rank > 3 ||
      !cast<ShapedType>(from.type).hasStaticShape())
    return false;
  SmallVector<int64_t> tiled = somePermutation(g, rank), order;
  tiled.resize(rank == 2 ? g.between(1, 2) : 1);
  Shape packed = from.extents, tiles;
  bool needsPadding = g.chance(10);
  for (int64_t dim : tiled) {
    tiles.push_back(g.oneOf<int64_t>({1, 2, 2, 3, packed[dim]}));
    needsPadding |= packed[dim] % tiles.back() != 0;
    packed[dim] = llvm::divideCeil(packed[dim], tiles.back());
  }
  if (g.chance(g.theme.odd)) {
    order = somePermutation(g, rank);
    applyPermutationToVector(packed, order);
  }
  packed.append(tiles);
  std::optional<Value> padding;
  if (needsPadding)
    padding = g.chance(50) ? constant(g, from.element, 0)
                           : someValue(g, from.element);
  return built(g, PackOp::create(g, from.value,
                                 emptyTensor(g, packed, from.element), tiled,
                                 getAsIndexOpFoldResult(g.getContext(), tiles),
                                 padding, order));
}

static bool unpack(ProgramBuilder &g) {
  Subject from(g);
  size_t rank = from.extents.size();
  if (from.kind != Kind::Tensor || rank < 2 ||
      !cast<ShapedType>(from.type).hasStaticShape())
    return false;
  SmallVector<int64_t> tiled = {g.below(rank - 1)}, order;
  if (auto packed = from.value.getDefiningOp<PackOp>();
      packed && g.chance(75)) {
    tiled.assign(packed.getInnerDimsPos());
    order.assign(packed.getOuterDimsPerm());
  } else if (g.chance(g.theme.odd)) {
    order = somePermutation(g, rank - 1);
  }
  ArrayRef<int64_t> tiles = ArrayRef(from.extents).take_back(tiled.size());
  Shape extents(ArrayRef(from.extents).drop_back(tiled.size()));
  if (!order.empty())
    applyPermutationToVector(extents, invertPermutationVector(order));
  for (auto [dim, tile] : llvm::zip(tiled, tiles))
    extents[dim] = extents[dim] * tile - (tile > 1 && g.chance(30));
  return built(
      g, UnPackOp::create(g, from.value, emptyTensor(g, extents, from.element),
                          tiled, getAsIndexOpFoldResult(g.getContext(), tiles),
                          order));
}

void addLinalgNamedGenerators(Generators &generators) {
  auto add = [&](StringRef name, unsigned weight,
                 bool (*build)(ProgramBuilder &), unsigned since = 16) {
    generators.addOp("linalg.named",
                     {("linalg." + name).str(), weight, build, since});
  };
  constexpr Number floats = Number::Float;
  add("fill", 15, fill);
  add("copy", 8, copy);
  add("add", 8, pointwise<AddOp, 2>, 19);
  add("sub", 3, pointwise<SubOp, 2>, 19);
  add("mul", 3, pointwise<MulOp, 2>, 19);
  add("max", 2, pointwise<MaxOp, 2>, 19);
  add("min", 2, pointwise<MinOp, 2>, 19);
  add("div", 2, pointwise<DivOp, 2, floats>, 19);
  add("abs", 1, pointwise<AbsOp, 1, floats>, 19);
  add("negf", 1, pointwise<NegFOp, 1, floats>, 19);
  add("exp", 1, pointwise<ExpOp, 1, floats>, 19);
  add("elementwise", 8, elementwise, 22);
  add("map", 4, map, 22);
  add("reduce", 6, reduce);
  add("transpose", 14, transpose);
  add("broadcast", 12, broadcast);
  add("matmul", 12, [](ProgramBuilder &g) {
    return product<MatmulOp>(g, "mk", "kn", "mn", /*casts=*/true);
  });
  add("batch_matmul", 3, [](ProgramBuilder &g) {
    return product<BatchMatmulOp>(g, "bmk", "bkn", "bmn");
  });
  add("matvec", 2,
      [](ProgramBuilder &g) { return product<MatvecOp>(g, "mk", "k", "m"); });
  add("dot", 2,
      [](ProgramBuilder &g) { return product<DotOp>(g, "k", "k", ""); });
  add("conv_1d_nwc_wcf", 2, window<Conv1DNwcWcfOp, 3>);
  add("depthwise_conv_1d_nwc_wc", 2, window<DepthwiseConv1DNwcWcOp, 2>);
  add("pooling_nwc_sum", 1, window<PoolingNwcSumOp, 1>);
  add("pooling_nwc_max", 1, window<PoolingNwcMaxOp, 1>);
  add("pack", 7, pack, 22);
  add("unpack", 7, unpack, 22);
}

} // namespace lockstep::inline gen
