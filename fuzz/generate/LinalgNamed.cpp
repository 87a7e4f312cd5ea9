// Generates the named ops of the `linalg` dialect, but for products.

#include "fuzz/generate/Structured.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::linalg;

namespace lockstep::inline gen {
Subject::Subject(ProgramBuilder &g)
    : Fact(someShaped(g, structuredKind(g))), g(g), kind(kindOf(type)),
      element(getElementTypeOrSelf(type)) {}

Subject::Subject(ProgramBuilder &g, size_t rank) : Subject(g) {
  if (extents.size() == rank)
    return;
  extents.resize(rank);
  for (int64_t &extent : extents)
    extent = rank > 3 ? g.oneOf({1, 1, 2, 2, 3})
                      : std::min<int64_t>(someExtent(g, kind), 4);
  value = shapedValue(g, kind, extents, element);
  type = value.getType();
}

/// Replaces `named` by a linalg.generic that does the same, or nearly.
static Operation *writeOut(ProgramBuilder &g, LinalgOp named) {
  SmallVector<AffineMap> maps = named.getIndexingMapsArray();
  SmallVector<utils::IteratorType> iterators = named.getIteratorTypesArray();
  if (!iterators.empty() && g.chance(g.theme.odd / 2)) {
    // The same loops, in another order.
    SmallVector<int64_t> order = somePermutation(g, iterators.size());
    for (AffineMap &map : maps)
      map = map.compose(inversePermutation(
          AffineMap::getPermutationMap(order, g.getContext())));
    applyPermutationToVector(iterators, order);
  }

  auto generic =
      GenericOp::create(g, named->getResultTypes(), named.getDpsInputs(),
                        named.getDpsInits(), maps, iterators);
  generic.getRegion().takeBody(named->getRegion(0));
  named->erase();
  // Another combiner could make the result depend on the order of the loops.
  if (g.chance(g.theme.odd + 20) && generic.getNumReductionLoops() < 2)
    perturb(g, generic.getRegion());
  return generic;
}

bool buildNamed(ProgramBuilder &g, StringRef name, ValueRange inputs,
                Value output, ArrayRef<NamedAttribute> attributes) {
  OperationState state(g.getLoc(), ("linalg." + name).str(), inputs,
                       resultsFor(output), attributes);
  state.addOperands(output);
  state.addAttribute("operandSegmentSizes",
                     g.getDenseI32ArrayAttr({int32_t(inputs.size()), 1}));
  Block &body = state.addRegion()->emplaceBlock();
  for (Value operand : state.operands)
    body.addArgument(getElementTypeOrSelf(operand), g.getLoc());
  ImplicitLocOpBuilder inside(g.getLoc(), g.getContext());
  inside.setInsertionPointToEnd(&body);
  g.getContext()->getLoadedDialect<LinalgDialect>()->getRegionBuilder(
      state.name.getStringRef())(inside, body, attributes, nullptr);
  Operation *op = g.OpBuilder::create(state);
  if (g.chance(25))
    op = writeOut(g, cast<LinalgOp>(op));
  return builtStructured(g, op);
}

SmallVector<NamedAttribute, 3> someCast(ProgramBuilder &g) {
  if (!g.chance(25))
    return {};
  return {{"cast", TypeFnAttr::get(g.getContext(), TypeFn::cast_unsigned)}};
}

static bool pointwise(ProgramBuilder &g, StringRef name, unsigned arity,
                      Number kind) {
  Subject first(g);
  if (!first.isArithmetic() || !isNumber(first.element, kind))
    return false;
  Values inputs = {first.value};
  if (arity > 1)
    inputs.insert(inputs.begin() + g.below(2), first.input(first.extents));
  if (arity > 2)
    inputs.insert(inputs.begin(),
                  shapedValue(g, first.kind, first.extents, g.getI1Type()));
  return buildNamed(g, name, inputs, first.overwritten(first.extents, inputs));
}

static bool softmax(ProgramBuilder &g) {
  Subject from(g);
  if (!isa<FloatType>(from.element) || from.extents.empty())
    return false;
  Value output = from.overwritten(from.extents, from.value);
  return builtStructured(g, SoftmaxOp::create(g, resultsFor(output), from.value,
                                              output,
                                              g.below(from.extents.size())));
}

static bool fill(ProgramBuilder &g) {
  Fact like = someShaped(g, structuredKind(g), Access::Write);
  Type element = getElementTypeOrSelf(like.type);
  Value output = like.root || g.chance(30)
                     ? like.value
                     : emptyTensor(g, like.extents, element);
  Value filler =
      g.chance(50) ? someConstant(g, element) : someValue(g, element);
  return buildNamed(g, "fill", filler, output);
}

static bool copy(ProgramBuilder &g) {
  Subject from(g);
  Value output = someOutput(g, from.kind, from.extents,
                            accumulatorFor(g, from.element), false, from.value);
  return buildNamed(g, "copy", from.value, output, someCast(g));
}

static bool elementwise(ProgramBuilder &g) {
  Subject first(g);
  if (!first.isArithmetic())
    return false;
  using enum ElementwiseKind;
  bool isUnary = isa<FloatType>(first.element) && g.chance(40);
  ElementwiseKind kind = isUnary
                             ? g.oneOf({negf, abs, floor, square})
                             : g.oneOf({add, sub, mul, max_signed, min_signed});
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
  if (!isUnary && rank > 0 && g.chance(g.theme.odd / 2))
    maps[1] = maps[1].dropResult(g.below(rank));
  if (!isUnary)
    inputs.push_back(
        first.input(applyPermutationMap(maps[1], ArrayRef(first.extents))));
  return builtStructured(
      g, ElementwiseOp::create(g, inputs, first.overwritten(result, inputs),
                               ElementwiseKindAttr::get(g.getContext(), kind),
                               g.getAffineMapArrayAttr(maps)));
}

/// Some ops want the same static and dynamic dimensions on both sides.
static ArrayRef<int64_t> shapeOf(Value value) {
  return cast<ShapedType>(value.getType()).getShape();
}

static bool map(ProgramBuilder &g) {
  Subject first(g);
  Values inputs = {first.value, first.input(first.extents)};
  Value output = first.overwritten(first.extents, inputs);
  if (shapeOf(inputs[0]) != shapeOf(output) ||
      shapeOf(inputs[1]) != shapeOf(output))
    return false;
  auto op = MapOp::create(g, inputs, output,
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
  Shape kept, shape, dims;
  for (auto [dim, extent] : llvm::enumerate(from.extents)) {
    if (g.chance(55)) {
      dims.push_back(dim);
    } else {
      kept.push_back(extent);
      shape.push_back(shapeOf(from.value)[dim]);
    }
  }
  if (dims.empty())
    return false;
  Value output = someOutput(g, from.kind, kept, from.element, true, from.value);
  if (shapeOf(output) != ArrayRef(shape))
    return false;
  auto op = ReduceOp::create(g, from.value, output, dims,
                             [](OpBuilder &, Location, ValueRange) {});
  OpBuilder::InsertionGuard guard(g);
  Block *body = op.getBody();
  g.setInsertionPointToEnd(body);
  linalg::YieldOp::create(
      g, combine(g, body->getArgument(0), body->getArgument(1)));
  return builtStructured(g, op);
}

static Value outputOfShape(const Subject &from, ArrayRef<int64_t> shape,
                           ArrayRef<int64_t> extents) {
  Value output = from.overwritten(extents, from.value);
  return shapeOf(output) == shape ? output : nullptr;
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

static bool pack(ProgramBuilder &g) {
  Subject from(g);
  size_t rank = from.extents.size();
  if (from.kind != Kind::Tensor || rank == 0 || rank > 3 ||
      !isStatic(from.extents))
    return false;
  SmallVector<int64_t> tiled = somePermutation(g, rank), order;
  tiled.resize(rank == 2 ? g.between(1, 2) : 1);
  Shape packed = from.extents, tiles;
  bool needsPadding = g.chance(15);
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
  auto addPointwise = [&](std::initializer_list<StringRef> names,
                          unsigned weight, unsigned arity, Number kind,
                          unsigned since = 19) {
    for (StringRef name : names)
      generators.addOp(
          "linalg.named",
          {("linalg." + name).str(), weight,
           [=](ProgramBuilder &g) { return pointwise(g, name, arity, kind); },
           since});
  };
  addPointwise({"add"}, 8, 2, Number::Any);
  addPointwise({"sub", "mul", "max", "min"}, 3, 2, Number::Any);
  addPointwise({"div", "powf"}, 1, 2, Number::Float);
  addPointwise({"div_unsigned"}, 1, 2, Number::Integer);
  addPointwise({"abs", "negf", "exp", "log", "ceil", "floor", "round", "sqrt",
                "rsqrt", "square", "reciprocal", "tanh", "erf"},
               1, 1, Number::Float);
  addPointwise({"select"}, 2, 3, Number::Any, 22);
  add("softmax", 3, softmax, 19);
  add("fill", 15, fill);
  add("copy", 8, copy);
  add("elementwise", 8, elementwise, 22);
  add("map", 4, map, 22);
  add("reduce", 6, reduce);
  add("transpose", 14, transpose);
  add("broadcast", 12, broadcast);
  add("pack", 7, pack, 22);
  add("unpack", 7, unpack, 22);
}

} // namespace lockstep::inline gen
