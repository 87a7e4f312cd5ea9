// The ops of `memref` that make one view from another. Passes move these
// freely, so a view that makes no sense is not undefined: its buffer is poison,
// and using it is.

#include "oracle/semantics/Dialects.h"
#include "oracle/semantics/Semantics.h"
#include "oracle/semantics/Shaped.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/SmallBitVector.h"

using namespace mlir;

namespace lockstep {

static Vals reshapeToUnranked(memref::ReshapeOp op, Lowering &b) {
  Vals source = b.getAll(op.getSource());
  Readable shape(b, op.getShape());
  Val sizes = b.generate(shape.getSizes(), [&](ValRange at) {
    Val size = b.resize(shape.read(at), b.indexType(), true);
    b.require(size >= 0, "the new shape does not fit the type");
    return size;
  });
  b.require(productFrom(b, sizes, b.index(0)) ==
                (op.getSource().getType().hasRank()
                     ? b.product(View::unpack(source).sizes)
                     : productFrom(b, source[2], b.index(0))),
            "the number of elements changes");
  return {source[0], source[1], sizes, unrankedStrides(b, sizes)};
}

/// Registers `reshape`, which sees a view of whole elements, with a stride for
/// each of the memref's own dimensions, and returns one.
template <typename OpT, typename F>
static void addView(Semantics &semantics, F reshape) {
  semantics.add<OpT>([=](OpT op, Lowering &b) {
    Value source = op->getOperand(0);
    const core::Port &from = b.getPort(source.getType());
    const core::Port &to = b.getPort(op->getResult(0).getType());
    if (!from.layout.empty() || !to.layout.empty())
      return b.uninterpreted(op);
    if constexpr (std::is_same_v<OpT, memref::ReshapeOp>)
      if (to.isUnranked())
        return reshapeToUnranked(op, b);
    Vals parts = b.getAll(source);
    View view = from.isUnranked() ? View{parts[0], parts[1], {}, {}}
                                  : View::unpack(parts);
    auto type = cast<BaseMemRefType>(source.getType());
    view.sizes.truncate(type.hasRank() ? type.getRank() : 0);
    view.strides.truncate(view.sizes.size());

    View result = reshape(op, b, std::move(view));
    result.strides.append(
        b.indices(ArrayRef(to.strides).drop_front(result.sizes.size())));
    result.sizes.append(
        b.indices(ArrayRef(to.sizes).drop_front(result.sizes.size())));
    return result.pack();
  });
}

/// How many cells an element of the memref takes.
static int64_t getLanes(Lowering &b, MemRefType type) {
  return core::countElements(
      ArrayRef(b.getPort(type).sizes).drop_front(type.getRank()));
}

/// Of neighbouring dimensions of one element, a subview keeps those whose
/// strides its type has, or else the last. MLIR's own answer crashes on some
/// types that its verifier accepts.
static llvm::SmallBitVector findDropped(memref::SubViewOp op, Lowering &b) {
  ArrayRef<int64_t> sizes = op.getStaticSizes(), kept = op.getType().getShape();
  ArrayRef<int64_t> strides = b.getPort(op.getSourceType()).strides,
                    keptStrides = b.getPort(op.getType()).strides;
  auto countOnes = [](ArrayRef<int64_t> shape) {
    return shape.take_while([](int64_t size) { return size == 1; }).size();
  };
  llvm::SmallBitVector dropped(sizes.size());
  for (size_t d = 0, next = 0; d < sizes.size(); ++d) {
    size_t wanted = countOnes(kept.drop_front(next));
    bool hasStride = wanted && strides[d] != core::dynamic &&
                     strides[d] == keptStrides[next];
    dropped[d] = countOnes(sizes.drop_front(d)) > wanted && !hasStride;
    next += !dropped[d];
  }
  return dropped;
}

static View lowerSubView(memref::SubViewOp op, Lowering &b,
                         const View &source) {
  Vals offsets = b.getAll(op.getMixedOffsets()),
       sizes = b.getAll(op.getMixedSizes());
  Vals steps = b.getAll(op.getMixedStrides());
  llvm::SmallBitVector dropped = findDropped(op, b);
  View result{source.buffer, source.locate(offsets), {}, {}};
  Val fits = b.boolean(true);
  for (auto [d, offset, size, step] : llvm::enumerate(offsets, sizes, steps)) {
    Val reach = b.binary(core::Op::Mul, size - 1, step, core::NoSignedWrap);
    fits = fits & (size == 0 || ((size > 0) & b.ult(offset, source.sizes[d]) &
                                 b.ult(offset + reach, source.sizes[d])));
    if (dropped[d])
      continue;
    result.sizes.push_back(size);
    result.strides.push_back(source.strides[d] * step);
  }
  result.buffer = b.poisonIf(!fits, result.buffer);
  return result;
}

static View lowerExpand(memref::ExpandShapeOp op, Lowering &b,
                        const View &source) {
  Vals sizes = b.getAll(op.getMixedOutputShape());
  View result{source.buffer, source.offset, sizes,
              Vals(sizes.size(), b.index(1))};
  Val fits = b.boolean(true);
  for (auto [d, group] : llvm::enumerate(op.getReassociationIndices())) {
    Val count = b.index(1);
    for (int64_t member : llvm::reverse(group)) {
      result.strides[member] = source.strides[d] * count;
      count = b.binary(core::Op::Mul, count, sizes[member], core::NoSignedWrap);
      fits = fits & (sizes[member] >= 0);
    }
    fits = fits & (count == source.sizes[d]);
  }
  result.buffer = b.poisonIf(!fits, result.buffer);
  return result;
}

static View lowerCollapse(memref::CollapseShapeOp op, Lowering &b,
                          const View &source) {
  bool isContiguous = b.getPort(op.getSrcType()).contiguous;
  View result{source.buffer, source.offset, {}, {}};
  Val fits = b.boolean(true);
  for (const ReassociationIndices &group : op.getReassociationIndices()) {
    Val count = source.sizes[group.back()],
        stride = source.strides[group.back()];
    for (int64_t member : llvm::reverse(ArrayRef(group).drop_back())) {
      Val size = source.sizes[member], own = source.strides[member];
      if (!isContiguous) {
        // A dimension of one element has no say in the stride.
        stride = b.select((count == 1) & (size != 1), own, stride);
        fits = fits & ((size <= 1) | (count == 0) | (own == stride * count));
      }
      count = count * size;
    }
    result.sizes.push_back(count);
    result.strides.push_back(stride);
  }
  result.buffer = b.poisonIf(!fits, result.buffer);
  return result;
}

static View makeContiguous(Lowering &b, MemRefType type, Val buffer, Val offset,
                           ValRange sizes) {
  View view{buffer, offset, Vals(sizes), b.rowMajorStrides(sizes)};
  for (Val &stride : view.strides)
    stride = stride * getLanes(b, type);
  return view;
}

static View lowerReshape(memref::ReshapeOp op, Lowering &b,
                         const View &source) {
  auto type = cast<MemRefType>(op.getType());
  Vals sizes;
  for (int64_t d = 0; d < type.getRank(); ++d) {
    Val size = b.load(b.getView(op.getShape()),
                      b.elementType(op.getShape().getType()), b.index(d));
    sizes.push_back(b.resize(size, b.indexType(), true));
    b.require(type.isDynamicDim(d) ? sizes[d] >= 0
                                   : sizes[d] == type.getDimSize(d),
              "the new shape does not fit the type");
  }
  if (op.getSource().getType().hasRank())
    b.require(b.product(sizes) == b.product(source.sizes),
              "the number of elements changes");
  return makeContiguous(b, type, source.buffer, source.offset, sizes);
}

static View lowerByteView(memref::ViewOp op, Lowering &b, const View &source) {
  MemRefType type = op.getType();
  Vals sizes;
  auto given = op.getSizes().begin();
  for (int64_t size : type.getShape())
    sizes.push_back(ShapedType::isDynamic(size) ? b.get(*given++)
                                                : b.index(size));
  Val shift = b.get(op.getByteShift());
  Val buffer = b.emit(core::Op::Advance, core::Type::buffer(),
                      {source.buffer, b.poisonIf(shift < 0, shift)});
  return makeContiguous(b, type, buffer, b.index(0), sizes);
}

static View lowerReinterpret(memref::ReinterpretCastOp op, Lowering &b,
                             const View &source) {
  int64_t lanes = getLanes(b, op.getType());
  View result{source.buffer, b.get(op.getMixedOffsets().front()) * lanes,
              b.getAll(op.getMixedSizes()), b.getAll(op.getMixedStrides())};
  for (Val &stride : result.strides)
    stride = stride * lanes;
  for (Val size : result.sizes)
    result.buffer = b.poisonIf(size < 0, result.buffer);
  return result;
}

static View lowerTranspose(memref::TransposeOp op, Lowering &b,
                           const View &source) {
  return {source.buffer, source.offset,
          b.evaluate(op.getPermutation(), source.sizes),
          b.evaluate(op.getPermutation(), source.strides)};
}

static Vals lowerExtractMetadata(memref::ExtractStridedMetadataOp op,
                                 Lowering &b) {
  MemRefType type = op.getSource().getType();
  View view = b.getView(op.getSource());
  Val lanes = b.index(getLanes(b, type));
  Vals results = View{view.buffer, b.index(0),
                      Vals(llvm::drop_begin(view.sizes, type.getRank())),
                      Vals(llvm::drop_begin(view.strides, type.getRank()))}
                     .pack();
  results.push_back(b.sdiv(view.offset, lanes));
  llvm::append_range(results, ValRange(view.sizes).take_front(type.getRank()));
  for (Val stride : ValRange(view.strides).take_front(type.getRank()))
    results.push_back(b.sdiv(stride, lanes));
  return results;
}

void addMemRefViewSemantics(Semantics &semantics) {
  addView<memref::SubViewOp>(semantics, lowerSubView);
  addView<memref::ExpandShapeOp>(semantics, lowerExpand);
  addView<memref::CollapseShapeOp>(semantics, lowerCollapse);
  addView<memref::ReshapeOp>(semantics, lowerReshape);
  addView<memref::ViewOp>(semantics, lowerByteView);
  addView<memref::ReinterpretCastOp>(semantics, lowerReinterpret);
  addView<memref::TransposeOp>(semantics, lowerTranspose);
  semantics.add<memref::ExtractStridedMetadataOp>(lowerExtractMetadata);
  semantics.add<memref::CastOp>([](memref::CastOp op, Lowering &b) {
    return b.castShaped(b.getAll(op.getSource()), op.getSource().getType(),
                        op.getType());
  });

  auto same = [](Operation *op, Lowering &b) {
    return b.getAll(op->getOperands());
  };
  semantics.addStructural<memref::MemorySpaceCastOp>(same);
  auto promise = [=](Operation *op, Lowering &b) {
    b.getProgram().narrowed =
        "a promise of alignment or of distinct objects was not checked";
    return same(op, b);
  };
  semantics.addStructural<memref::AssumeAlignmentOp>(promise);
  semantics.addStructural<memref::DistinctObjectsOp>(promise);
}

} // namespace lockstep
