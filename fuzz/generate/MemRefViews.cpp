// Generates the ops of the `memref` dialect that give other views of a buffer.

#include "fuzz/generate/Dialects.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::memref;

namespace lockstep::inline gen {

static bool dim(ProgramBuilder &g) {
  Fact buffer = someShaped(g, Kind::Buffer);
  if (buffer.extents.empty())
    return false;
  return built(g, DimOp::create(g, buffer.value,
                                indexIn(g, 0, buffer.extents.size() - 1)));
}

static bool addView(ProgramBuilder &g, Value view, const Fact &source,
                    Shape extents) {
  addMeasured(g, view, std::move(extents)).root = source.root;
  return true;
}

static bool castOp(ProgramBuilder &g) {
  Fact source = someShaped(g, Kind::Buffer);
  auto type = cast<MemRefType>(source.type);
  MemRefLayoutAttrInterface layout = type.getLayout();
  if (!type.isStrided())
    return false;
  if (g.chance(35) || type.getRank() == 0)
    layout =
        StridedLayoutAttr::get(g.getContext(), ShapedType::kDynamic,
                               Shape(type.getRank(), ShapedType::kDynamic));
  auto to = MemRefType::get(castShape(g, source.extents), type.getElementType(),
                            layout, type.getMemorySpace());
  return addView(g, CastOp::create(g, to, source.value), source,
                 source.extents);
}

static bool subview(ProgramBuilder &g) {
  Fact source = someShaped(g, Kind::Buffer);
  auto type = cast<MemRefType>(source.type);
  if (type.getRank() == 0 || !type.isStrided())
    return false;
  Slice slice = someSlice(g, source.extents);
  MemRefType result = SubViewOp::inferRankReducedResultType(
      slice.shape, type, slice.offsets, slice.sizes, slice.strides);
  // MLIR 16 does not see that zero times an unknown stride is zero.
  if (!g.allows(19) &&
      llvm::any_of(result.getStridesAndOffset().first, ShapedType::isDynamic))
    return false;
  auto op = SubViewOp::create(g, result, source.value, slice.offsets,
                              slice.sizes, slice.strides);
  // Where some unit dimensions go and others stay, the verifier may not agree
  // with the type that was inferred.
  if (result.getRank() < type.getRank() && llvm::is_contained(slice.shape, 1)) {
    ScopedDiagnosticHandler quiet(g.getContext(), [](Diagnostic &) {});
    if (failed(op.verify())) {
      op.erase();
      return false;
    }
  }
  return addView(g, op, source, slice.extents);
}

static bool transpose(ProgramBuilder &g) {
  Fact source = someShaped(g, Kind::Buffer);
  if (source.extents.size() < 2 || !cast<MemRefType>(source.type).isStrided())
    return false;
  auto map = AffineMap::getPermutationMap(
      somePermutation(g, source.extents.size()), g.getContext());
  return addView(
      g, TransposeOp::create(g, source.value, AffineMapAttr::get(map)), source,
      Shape(applyPermutationMap(map, ArrayRef(source.extents))));
}

/// Whether the types promise that the groups are contiguous, or leave it open
/// and they are.
static bool isCollapsible(const Fact &source, const Reshape &reshape) {
  auto type = cast<MemRefType>(source.type);
  if (CollapseShapeOp::isGuaranteedCollapsible(type, reshape.groups))
    return true;
  SmallVector<int64_t> strides = type.getStridesAndOffset().first;
  if (strides.empty() ||
      !llvm::all_of(llvm::drop_end(strides), ShapedType::isDynamic))
    return false;
  if (auto cast = source.value.getDefiningOp<CastOp>())
    if (auto from = dyn_cast<MemRefType>(cast.getSource().getType());
        from && from.getLayout().isIdentity())
      return true;
  return llvm::all_of(reshape.groups, [&](ArrayRef<int64_t> group) {
    return llvm::count_if(group, [&](int64_t dim) {
             return source.extents[dim] != 1;
           }) < 2;
  });
}

static bool collapse(ProgramBuilder &g) {
  Fact source = someShaped(g, Kind::Buffer);
  auto type = cast<MemRefType>(source.type);
  if (!type.isStrided())
    return false;
  Reshape reshape = someCollapse(g, source.extents);
  if (reshape.extents.size() == source.extents.size() ||
      (reshape.groups.empty() && !type.hasStaticShape()) ||
      !isCollapsible(source, reshape))
    return false;
  return addView(g, CollapseShapeOp::create(g, source.value, reshape.groups),
                 source, reshape.extents);
}

static bool expand(ProgramBuilder &g) {
  Fact source = someShaped(g, Kind::Buffer);
  auto type = cast<MemRefType>(source.type);
  if (!type.isStrided() || type.getRank() > 3)
    return false;
  Reshape reshape = someExpansion(g, source.extents);
  auto [shape, sizes] = expandedShape(g, type, reshape);
  return addView(
      g, ExpandShapeOp::create(g, shape, source.value, reshape.groups, sizes),
      source, reshape.extents);
}

/// Whether `buffer` is known to start where its allocation does.
static bool isAllocation(ProgramBuilder &g, Value buffer) {
  return isa_and_nonnull<AllocOp, AllocaOp, GetGlobalOp>(
             buffer.getDefiningOp()) ||
         (isa<BlockArgument>(buffer) &&
          buffer.getParentBlock() == g.frame.entry);
}

/// A view whose offset counts from the start of an allocation, whatever views
/// came between.
static bool reinterpret(ProgramBuilder &g) {
  Fact source = someShaped(g, Kind::Buffer);
  auto whole = cast<MemRefType>(source.root.getType());
  if (!whole.hasStaticShape() || !whole.getLayout().isIdentity() ||
      !cast<MemRefType>(source.type).isStrided() ||
      !isAllocation(g, source.root))
    return false;
  int64_t room = whole.getNumElements();
  int64_t offset = g.chance(50) ? 0 : g.below(room / 2 + 1);
  int64_t stride = g.chance(g.theme.odd) ? 2 : 1;
  int64_t count = (room - offset - 1) / stride + 1;
  Shape sizes = {count}, strides = {stride};
  if (count >= 2 && g.chance(40)) {
    sizes = {2, count / 2};
    strides = g.chance(60) ? Shape{count / 2 * stride, stride}
                           : Shape{stride, 2 * stride};
  }
  // With the view's own sizes, it may look as if it changed nothing.
  if (isStatic(source.extents) && g.chance(30)) {
    sizes = source.extents;
    strides = Shape(computeStrides(sizes));
    offset = g.chance(60) ? 0 : room - ShapedType::getNumElements(sizes);
  }
  auto spell = [&](const Shape &numbers) {
    return llvm::map_to_vector(
        numbers, [&](int64_t number) { return spelled(g, number); });
  };
  Value base =
      g.chance(20)
          ? ExtractStridedMetadataOp::create(g, source.value).getBaseBuffer()
          : source.value;
  auto op = ReinterpretCastOp::create(g, base, spelled(g, offset), spell(sizes),
                                      spell(strides));
  op.getResult().setType(op.getType().canonicalizeStridedLayout());
  return addView(g, op, source, sizes);
}

static bool metadata(ProgramBuilder &g) {
  Fact source = someShaped(g, Kind::Buffer);
  if (!cast<MemRefType>(source.type).isStrided())
    return false;
  g.addAll(ExtractStridedMetadataOp::create(g, source.value)
               .getResults()
               .drop_front());
  return true;
}

static bool assumeAlignment(ProgramBuilder &g) {
  Fact source = someShaped(g, Kind::Buffer);
  return addView(g, AssumeAlignmentOp::create(g, source.value, 1), source,
                 source.extents);
}

/// To an unranked type, and back to one with a rank.
static bool unranked(ProgramBuilder &g) {
  Fact source = someShaped(g, Kind::Buffer);
  auto type = cast<MemRefType>(source.type);
  if (!type.isStrided())
    return false;
  Value any = CastOp::create(
      g, UnrankedMemRefType::get(elementOf(source), type.getMemorySpace()),
      source.value);
  if (g.chance(30))
    return built(g, RankOp::create(g, any));
  if (g.chance(50))
    type = MemRefType::Builder(type).setShape(castShape(g, source.extents));
  return addView(g, CastOp::create(g, type, any), source, source.extents);
}

static bool memorySpace(ProgramBuilder &g) {
  Fact source = someShaped(g, Kind::Buffer);
  auto type = cast<MemRefType>(source.type);
  MemRefType to = MemRefType::Builder(type).setMemorySpace(
      type.getMemorySpace() ? nullptr : g.getI64IntegerAttr(1));
  return addView(g, MemorySpaceCastOp::create(g, to, source.value), source,
                 source.extents);
}

static bool reshape(ProgramBuilder &g) {
  Fact source = someShaped(g, Kind::Buffer);
  auto type = cast<MemRefType>(source.type);
  if (!isStatic(source.extents) || source.extents.empty() ||
      !type.getLayout().isIdentity())
    return false;
  Shape extents = source.extents;
  g.shuffle(extents);
  if (g.chance(40))
    extents = {ShapedType::getNumElements(extents)};
  Type element = g.chance(70) ? Type(g.getIndexType()) : g.getI32Type();
  Value sizes = AllocaOp::create(g, MemRefType::get(extents.size(), element));
  for (auto [dim, extent] : llvm::enumerate(extents))
    StoreOp::create(g, constant(g, element, extent), sizes,
                    indexConstant(g, dim));
  auto to =
      MemRefType::get(g.chance(50) ? extents : castShape(g, extents),
                      elementOf(source), AffineMap(), type.getMemorySpace());
  return addView(g, ReshapeOp::create(g, to, source.value, sizes), source,
                 extents);
}

/// Elements that lie in a buffer of bytes.
static bool byteView(ProgramBuilder &g) {
  Shape extents = someShape(g, Kind::Buffer);
  Type element = someType(g);
  if (!isStatic(extents) || !isPacked(element))
    return false;
  int64_t width = widthOf(element) / 8, shift = g.below(3) * width;
  Value bytes = AllocOp::create(
      g, MemRefType::get(shift + ShapedType::getNumElements(extents) * width,
                         g.getI8Type()));
  auto type =
      MemRefType::get(g.chance(60) ? extents : castShape(g, extents), element);
  Value view = ViewOp::create(g, type, bytes, indexConstant(g, shift),
                              dynamicSizes(g, type, extents));
  fillWithLoops(g, view, extents, someValue(g, element));
  return built(g, view, extents);
}

/// Two new buffers, known from here on only as ones that do not overlap.
static bool distinctObjects(ProgramBuilder &g) {
  Shape extents = someShape(g, Kind::Buffer);
  Values buffers;
  while (buffers.size() < 2) {
    buffers.push_back(localBuffer(g, extents, someType(g), Storage::Heap));
    g.facts.pop_back();
  }
  for (Value result : DistinctObjectsOp::create(g, buffers)->getResults())
    built(g, result, extents);
  return true;
}

/// Addresses are unspecified, but those of one allocation are equal.
static bool comparePointers(ProgramBuilder &g) {
  Fact view = someShaped(g, Kind::Buffer);
  Value lhs = ExtractAlignedPointerAsIndexOp::create(g, view.value);
  return built(g, arith::CmpIOp::create(
                      g, arith::CmpIPredicate::eq, lhs,
                      ExtractAlignedPointerAsIndexOp::create(g, view.root)));
}

void addMemRefViewGenerators(Generators &generators) {
  auto add = [&](StringRef name, unsigned weight,
                 bool (*build)(ProgramBuilder &), unsigned since = 16) {
    generators.addOp("memref.view",
                     {("memref." + name).str(), weight, build, since});
  };
  add("cast", 15, castOp);
  add("cast to unranked", 2, unranked);
  add("subview", 30, subview);
  add("transpose", 6, transpose);
  add("collapse_shape", 10, collapse);
  add("expand_shape", 10, expand, 19);
  add("reinterpret_cast", 9, reinterpret);
  add("reshape", 3, reshape);
  add("view", 2, byteView);
  add("memory_space_cast", 3, memorySpace, 19);
  add("dim", 6, dim);
  add("extract_strided_metadata", 4, metadata);
  add("extract_aligned_pointer_as_index", 1, comparePointers);
  add("assume_alignment", 2, assumeAlignment, 22);
  add("distinct_objects", 1, distinctObjects, 22);
}

} // namespace lockstep::inline gen
