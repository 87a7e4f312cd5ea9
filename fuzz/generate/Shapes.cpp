// Draws shapes, slices and reshapes, and finds or makes values that have them.

#include "fuzz/generate/Shapes.h"

#include "fuzz/generate/Values.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

#include <numeric>

using namespace mlir;

namespace lockstep::inline gen {

Kind kindOf(Type type) {
  if (isa<RankedTensorType>(type))
    return Kind::Tensor;
  if (isa<MemRefType>(type))
    return Kind::Buffer;
  return isa<VectorType>(type) ? Kind::Vector : Kind::Scalar;
}

bool isStatic(ArrayRef<int64_t> extents) {
  return llvm::all_of(extents, [](int64_t extent) { return extent >= 0; });
}

int64_t leastOf(ProgramBuilder &g, int64_t extent) {
  return extent >= 0 ? extent : g.frame.sizes[~extent].range.low;
}

Value sizeOf(ProgramBuilder &g, int64_t extent) {
  if (extent >= 0)
    return indexConstant(g, extent);
  DynamicSize &size = g.frame.sizes[~extent];
  if (size.value)
    return size.value;
  if (size.source) {
    Value dim = indexConstant(g, size.dim);
    auto measure = [&]() -> Value {
      if (kindOf(size.source.getType()) == Kind::Buffer)
        return memref::DimOp::create(g, size.source, dim);
      return tensor::DimOp::create(g, size.source, dim);
    };
    return size_t(~extent) < Frame::openSizes ? size.value = g.share(measure)
                                              : measure();
  }
  Value low = indexConstant(g, size.range.low);
  if (!g.frame.spareArguments)
    return size.value = low;
  Value high = indexConstant(g, size.range.high);
  Value any = g.addArgument(g.getIndexType()).value;
  return size.value = g.share([&] {
    return arith::MinSIOp::create(g, arith::MaxSIOp::create(g, any, low), high);
  });
}

int64_t newExtent(ProgramBuilder &g, const DynamicSize &size) {
  g.frame.sizes.push_back(size);
  return ~int64_t(g.frame.sizes.size() - 1);
}

Fact &addMeasured(ProgramBuilder &g, Value value, Shape extents) {
  for (auto [dim, extent] : llvm::enumerate(extents))
    if (ShapedType::isDynamic(extent))
      extent = newExtent(
          g, {.source = value, .dim = unsigned(dim), .range = {1, 8}});
  Fact &fact = g.add(value);
  fact.extents = std::move(extents);
  return fact;
}

OpFoldResult spelled(ProgramBuilder &g, int64_t index) {
  if (g.chance(g.theme.dynamic / 2 + 3))
    return indexConstant(g, index);
  return g.getIndexAttr(index);
}

SmallVector<Value> dynamicSizes(ProgramBuilder &g, ShapedType type,
                                ArrayRef<int64_t> extents) {
  SmallVector<Value> sizes;
  for (auto [dim, extent] : llvm::enumerate(extents))
    if (type.isDynamicDim(dim))
      sizes.push_back(sizeOf(g, extent));
  return sizes;
}

ShapedType typeOf(Kind kind, ArrayRef<int64_t> extents, Type element) {
  Shape shape(extents);
  for (int64_t &extent : shape)
    if (extent < 0)
      extent = ShapedType::kDynamic;
  if (kind == Kind::Vector)
    return VectorType::get(shape, element);
  if (kind == Kind::Tensor)
    return RankedTensorType::get(shape, element);
  return MemRefType::get(shape, element);
}

Shape castShape(ProgramBuilder &g, ArrayRef<int64_t> extents) {
  Shape shape(extents);
  for (int64_t &extent : shape)
    if (extent < 0 || g.chance(55))
      extent = ShapedType::kDynamic;
  return shape;
}

int64_t someExtent(ProgramBuilder &g, Kind kind) {
  if (kind != Kind::Vector && g.frame.callDepth == 0 &&
      g.chance(g.theme.dynamic))
    return ~int64_t(g.chance(25));
  // Loops over buffers need room for their neighbours.
  if (kind == Kind::Buffer && g.has("affine"))
    return g.chance(92) ? g.theme.trips + g.oneOf({0, 0, 1, 2, 2, 4})
                        : g.oneOf<int64_t>({1, 2 * g.theme.trips});
  return g.among(g.theme.extents);
}

Shape someShape(ProgramBuilder &g, Kind kind) {
  unsigned rank = g.chance(75) ? g.theme.rank : g.oneOf({0, 1, 1, 1, 2, 2, 3});
  // MLIR 16 has no arithmetic on vectors of rank 0.
  if (rank == 0 && !g.allows(19) && (kind == Kind::Vector || g.has("vector")))
    rank = 1;
  Shape shape;
  int64_t elements = 1;
  while (shape.size() < rank) {
    int64_t extent = someExtent(g, kind);
    int64_t most = kind == Kind::Buffer ? 200 : 48;
    shape.push_back(elements * leastOf(g, extent) > most ? 1 + g.below(2)
                                                         : extent);
    elements *= leastOf(g, shape.back());
  }
  return shape;
}

SmallVector<int64_t> somePermutation(ProgramBuilder &g, size_t rank) {
  auto order = llvm::to_vector(llvm::seq<int64_t>(rank));
  g.shuffle(order);
  return order;
}

DenseElementsAttr distinctElements(ProgramBuilder &g, ShapedType type) {
  Type element = type.getElementType();
  // Few variants, since the context keeps each for ever.
  int64_t first = g.oneOf({1, 11, -3});
  auto numbers = llvm::seq<int64_t>(first, first + type.getNumElements());
  if (auto real = dyn_cast<FloatType>(element))
    return DenseElementsAttr::get(
        type, llvm::map_to_vector<16>(numbers, [&](int64_t number) {
          APFloat value(real.getFloatSemantics());
          value.convertFromAPInt(APInt(64, number, true), true,
                                 APFloat::rmNearestTiesToEven);
          return value;
        }));
  unsigned width = widthOf(element);
  return DenseElementsAttr::get(
      type, llvm::map_to_vector<16>(numbers, [&](int64_t number) {
        return APInt(width, width == 1 ? number % 3 != 0 : number, true, true);
      }));
}

/// A new argument, or null if its dynamic sizes are already tied to others.
static Value shapedArgument(ProgramBuilder &g, ShapedType type,
                            ArrayRef<int64_t> extents) {
  if (!g.frame.spareArguments || llvm::any_of(extents, [&](int64_t extent) {
        return extent < 0 && (size_t(~extent) >= Frame::openSizes ||
                              (g.frame.sizes[~extent].value &&
                               !g.frame.sizes[~extent].source));
      }))
    return nullptr;
  if (auto buffer = dyn_cast<MemRefType>(type);
      buffer && g.has("memref.view") && g.chance(g.theme.odd / 3)) {
    Shape strides(type.getRank(), ShapedType::kDynamic);
    if (!strides.empty() && g.chance(50))
      strides.back() = 1;
    type = MemRefType::get(
        type.getShape(), type.getElementType(),
        StridedLayoutAttr::get(g.getContext(), ShapedType::kDynamic, strides));
  }
  Fact &argument = g.addArgument(type);
  argument.extents = Shape(extents);
  for (auto [dim, extent] : llvm::enumerate(extents)) {
    if (extent < 0 && !g.frame.sizes[~extent].source) {
      g.frame.sizes[~extent].source = argument.value;
      g.frame.sizes[~extent].dim = dim;
    }
  }
  return argument.value;
}

Value emptyTensor(ProgramBuilder &g, ArrayRef<int64_t> extents, Type element) {
  ShapedType type = typeOf(Kind::Tensor, extents, element);
  // It is known but never picked, since its contents are poison.
  Fact &empty =
      g.add(tensor::EmptyOp::create(g, type, dynamicSizes(g, type, extents)));
  empty.extents = Shape(extents);
  empty.type = g.getNoneType();
  return empty.value;
}

static Value filledTensor(ProgramBuilder &g, ArrayRef<int64_t> extents,
                          Type element) {
  Value filler = g.chance(50) ? constant(g, element, g.oneOf({0, 0, 0, 1}))
                              : someValue(g, element);
  if (g.has("linalg") || !g.allows(19))
    return linalg::FillOp::create(g, filler, emptyTensor(g, extents, element))
        .getResult(0);
  ShapedType type = typeOf(Kind::Tensor, extents, element);
  return tensor::SplatOp::create(g, filler, type,
                                 dynamicSizes(g, type, extents));
}

Value freshShaped(ProgramBuilder &g, Kind kind, ArrayRef<int64_t> extents,
                  Type element) {
  ShapedType type = typeOf(kind, extents, element);
  bool isLocal = kind == Kind::Buffer
                     ? g.place.isUnordered || g.chance(g.theme.locals)
                     : g.chance(g.theme.constants);
  if (!isLocal)
    if (Value argument = shapedArgument(g, type, extents))
      return argument;
  if (kind == Kind::Buffer)
    return localBuffer(g, extents, element,
                       g.chance(75) ? Storage::Heap : Storage::Stack);
  if (isStatic(extents) && g.chance(60))
    return someConstant(g, type);
  Fact &made =
      g.add(kind == Kind::Tensor
                ? filledTensor(g, extents, element)
                : vector::BroadcastOp::create(g, type, someValue(g, element)));
  made.extents = Shape(extents);
  return made.value;
}

static bool isUsable(ProgramBuilder &g, const Fact &fact, Kind kind,
                     Access access) {
  return kindOf(fact.type) == kind &&
         (kind != Kind::Buffer || mayAccess(g, fact, access));
}

Fact someShaped(ProgramBuilder &g, Kind kind, Access access) {
  Value found;
  if (kind == Kind::Buffer && g.chance(40))
    found = g.pick([&](const Fact &fact) {
      return fact.isUnread && isUsable(g, fact, kind, access);
    });
  if (!found)
    found = g.pick(
        [&](const Fact &fact) { return isUsable(g, fact, kind, access); });
  unsigned another = kind == Kind::Buffer ? 4 * g.frame.spareArguments + 2 : 8;
  if (!found || g.chance(another))
    found = freshShaped(g, kind, someShape(g, kind), someType(g));
  return g.factOf(found);
}

Value shapedValue(ProgramBuilder &g, Kind kind, ArrayRef<int64_t> extents,
                  Type element, Access access) {
  Value found = g.pick([&](const Fact &fact) {
    return isUsable(g, fact, kind, access) &&
           ArrayRef(fact.extents) == extents &&
           cast<ShapedType>(fact.type).getElementType() == element;
  });
  if (found && (found.use_empty() || g.chance(65)))
    return found;
  return freshShaped(g, kind, extents, element);
}

Value shapedValueOfType(ProgramBuilder &g, ShapedType type,
                        ArrayRef<int64_t> extents) {
  Kind kind = kindOf(type);
  Value found = g.pick([&](const Fact &fact) {
    return fact.type == type && ArrayRef(fact.extents) == extents &&
           isUsable(g, fact, kind, Access::Write);
  });
  if (found && g.chance(85))
    return found;
  // It may be yielded, so a new buffer must outlive its block.
  Value made =
      kind == Kind::Buffer
          ? localBuffer(g, extents, type.getElementType(), Storage::Heap)
          : freshShaped(g, kind, extents, type.getElementType());
  if (made.getType() == type)
    return made;
  Value cast = kind == Kind::Buffer
                   ? Value(memref::CastOp::create(g, type, made))
                   : tensor::CastOp::create(g, type, made);
  return g.addLike(cast, g.factOf(made)).value;
}

SmallVector<Value> someIndices(ProgramBuilder &g, Value shaped) {
  SmallVector<Value> indices;
  Shape extents = g.factOf(shaped).extents;
  for (int64_t extent : extents)
    indices.push_back(indexIn(g, 0, leastOf(g, extent) - 1));
  return indices;
}

Slice someSlice(ProgramBuilder &g, ArrayRef<int64_t> whole,
                std::optional<ArrayRef<int64_t>> part) {
  Slice slice;

  for (auto [dim, extent] : llvm::enumerate(whole)) {
    int64_t room = leastOf(g, extent);
    int64_t size = part           ? (*part)[dim]
                   : g.chance(35) ? extent
                   : g.chance(30) ? 1
                                  : g.between(1, room);
    int64_t stride = 1, slack = 0;
    if (size != extent || size == 1) {
      if (int64_t wide = g.oneOf({2, 2, 3});
          g.chance(g.theme.odd) && (size - 1) * wide < room)
        stride = wide;
      slack = room - 1 - (size - 1) * stride;
    }
    // Its size may be any up to the one that fits.
    if (!part && size > 1 && g.chance(g.theme.dynamic / 3))
      size = newExtent(g, {.value = indexIn(g, 1, size), .range = {1, size}});
    slice.offsets.push_back(slack && g.chance(g.place.runs > 1 ? 50 : 15)
                                ? indexIn(g, 0, slack)
                                : spelled(g, g.between(0, slack)));
    slice.sizes.push_back(size < 0 ? sizeOf(g, size)
                          : part   ? g.getIndexAttr(size)
                                   : spelled(g, size));
    slice.strides.push_back(spelled(g, stride));
    bool isDynamic = isa<Value>(slice.sizes.back());
    if (!part && !isDynamic && size == 1 && g.chance(45))
      continue;
    slice.shape.push_back(isDynamic ? ShapedType::kDynamic : size);
    slice.extents.push_back(size);
  }
  return slice;
}

Reshape someCollapse(ProgramBuilder &g, ArrayRef<int64_t> extents) {
  Reshape reshape;
  for (auto [dim, extent] : llvm::enumerate(extents)) {
    if (dim == 0 || g.chance(30)) {
      reshape.extents.push_back(1);
      reshape.groups.emplace_back();
    }
    int64_t &joined = reshape.extents.back();
    if (joined == 1 || extent == 1)
      joined = joined == 1 ? extent : joined;
    else
      joined =
          joined < 0 || extent < 0 ? ShapedType::kDynamic : joined * extent;
    reshape.groups.back().push_back(dim);
  }
  if (ArrayRef(reshape.extents) == ArrayRef<int64_t>{1} && g.chance(40))
    return {};
  return reshape;
}

Reshape someExpansion(ProgramBuilder &g, ArrayRef<int64_t> extents) {
  Reshape reshape;
  if (extents.empty())
    return {Shape(g.between(1, 2), 1), {}};
  size_t split = g.below(extents.size());
  for (auto [dim, extent] : llvm::enumerate(extents)) {
    ReassociationIndices &group = reshape.groups.emplace_back();
    int64_t outer = 1;
    if (dim == split || g.chance(15)) {
      outer = extent < 0
                  ? g.oneOf<int64_t>({1, extent})
                  : std::gcd(extent, g.oneOf<int64_t>({1, 2, 2, 3, 4, extent}));
      group.push_back(reshape.extents.size());
      reshape.extents.push_back(outer);
    }
    group.push_back(reshape.extents.size());
    reshape.extents.push_back(extent / outer);
  }
  return reshape;
}

std::pair<Shape, Slice::Numbers>
expandedShape(ProgramBuilder &g, ShapedType from, const Reshape &reshape) {
  Shape shape = reshape.extents;
  Slice::Numbers sizes = getAsIndexOpFoldResult(g.getContext(), shape);
  for (auto [dim, group] : llvm::enumerate(reshape.groups)) {
    if (!from.isDynamicDim(dim))
      continue;
    int64_t chosen = g.among(group);
    for (int64_t member : group) {
      if (member == chosen || shape[member] < 0) {
        sizes[member] = sizeOf(g, shape[member]);
        shape[member] = ShapedType::kDynamic;
      }
    }
  }
  return {shape, sizes};
}

} // namespace lockstep::inline gen
