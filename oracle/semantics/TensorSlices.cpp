// The meaning of the ops that take slices out of tensors or put them in, and of
// scf.forall, which assembles its results from slices.

#include "oracle/core/Disputed.h"
#include "oracle/semantics/Dialects.h"
#include "oracle/semantics/Loops.h"
#include "oracle/semantics/Semantics.h"
#include "oracle/semantics/Shaped.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace lockstep {
namespace {

/// The offsets, sizes and strides of a slice op, checked against the whole.
class Slice {
public:
  Slice(Lowering &b, OffsetSizeAndStrideOpInterface op, ValRange wholeSizes,
        RankedTensorType partType)
      : b(b), offsets(b.getAll(op.getMixedOffsets())),
        sizes(b.getAll(op.getMixedSizes())),
        strides(b.getAll(op.getMixedStrides())) {
    // Only unit dimensions are dropped, so which of them go does not matter.
    ArrayRef<int64_t> all = op.getStaticSizes(), part = partType.getShape();
    for (auto [position, size] : llvm::enumerate(all)) {
      size_t left = part.size() - kept.size();
      if (left == all.size() - position ||
          (left && (size != 1 || part[kept.size()] == 1)))
        kept.push_back(position);
    }

    for (auto [offset, size, stride, whole] :
         llvm::zip(offsets, sizes, strides, wholeSizes)) {
      b.require(size >= 0, "a slice has a negative size");
      Val last = addExact(offset, mulExact(size - 1, stride));
      requireInBoundsIf(size > 0, offset, whole);
      requireInBoundsIf(size > 0, last, whole);
      if (size.asConstant().value_or(0) == 0)
        b.require(
            b.ule(offset, whole),
            LOCKSTEP_DISPUTED("an empty slice starts outside its tensor"));
    }
  }

  Vals getPartSizes() const { return pick(sizes, kept); }

  /// Requires that `part` has the slice's sizes, and lands on no cell twice.
  void requireInsertable(Value part) const {
    requireSameSizes(b, b.getSizes(part), getPartSizes());
    for (auto [size, stride] : llvm::zip(sizes, strides))
      if (stride.asConstant().value_or(0) == 0)
        b.require((size <= 1) || (stride != 0),
                  "an inserted slice overlaps itself");
  }

  Vals toWhole(ValRange inPart) const {
    Vals result = offsets;
    for (auto [index, position] : llvm::zip(inPart, kept))
      result[position] = offsets[position] + index * strides[position];
    return chain(result, inPart.drop_front(kept.size()));
  }

  /// Whether the slice holds an element, and the element's index in it.
  std::pair<Val, Vals> toPart(ValRange inWhole) const {
    Val inside = b.boolean(true);
    Vals indices;
    for (auto [index, offset, size, stride] :
         llvm::zip(inWhole, offsets, sizes, strides)) {
      Val steps = index - offset;
      Val onStride = b.boolean(true);
      if (stride.asConstant() != 1) {
        Val divisor = b.select(size > 1, stride, b.index(1));
        onStride = b.srem(steps, divisor) == 0;
        steps = b.sdiv(steps, divisor);
      }
      inside = inside & ((size > 0) && (onStride & b.ult(steps, size)));
      indices.push_back(steps);
    }
    return {inside,
            chain(pick(indices, kept), inWhole.drop_front(offsets.size()))};
  }

private:
  Lowering &b;
  Vals offsets, sizes, strides;
  /// The dimensions that a rank-reduced part has.
  core::Sizes kept;
};

/// The coordinates that tensor.gather and tensor.scatter look up.
class Coordinates {
public:
  Coordinates(Lowering &b, Value indices, ArrayRef<int64_t> dimensions,
              ValRange wholeSizes, RankedTensorType wholeType,
              RankedTensorType partType)
      : b(b), table(b.get(indices)), batchSizes(b.getSizes(indices)),
        dimensions(dimensions), wholeSizes(wholeSizes),
        others(complement(dimensions, wholeSizes.size())) {
    requireSameSizes(b, batchSizes.pop_back_val(), b.index(dimensions.size()));
    keepsRank = partType.getRank() ==
                static_cast<int64_t>(batchSizes.size()) + wholeType.getRank();
  }

  ValRange getBatchSizes() const { return batchSizes; }

  Vals getPartSizes() const {
    Vals slice = pick(wholeSizes, others);
    if (keepsRank)
      slice = unpick(Vals(dimensions.size(), b.index(1)), dimensions, slice);
    return chain(batchSizes, slice);
  }

  Vals lookUp(ValRange batch) const {
    Vals result;
    for (auto [column, dimension] : llvm::enumerate(dimensions)) {
      Val raw = b.extract(table, chain(batch, b.index(column)));
      result.push_back(b.resize(raw, b.indexType(), /*isSigned=*/true));
      b.requireInBounds(result.back(), wholeSizes[dimension]);
    }
    return result;
  }

  Vals toWhole(ValRange inPart) const {
    ValRange slice = inPart.drop_front(batchSizes.size());
    return unpick(lookUp(inPart.take_front(batchSizes.size())), dimensions,
                  keepsRank ? pick(slice, others) : Vals(slice));
  }

  /// Two equal rows race to tick one cell.
  void requireUnique() const {
    View ticks =
        b.allocate(core::Type::boolean(), pick(wholeSizes, dimensions));
    forEachInParallel(b, batchSizes, [&](ValRange batch) {
      b.store(ticks, b.boolean(true), lookUp(batch));
    });
    b.emitEffect(core::Op::Free, ticks.buffer);
  }

private:
  Lowering &b;
  Val table;
  Vals batchSizes;
  ArrayRef<int64_t> dimensions;
  Vals wholeSizes;
  core::Sizes others;
  bool keepsRank;
};

} // namespace

static Val extractSlice(tensor::ExtractSliceOp op, Lowering &b) {
  Slice slice(b, op, b.getSizes(op.getSource()), op.getType());
  Val source = b.get(op.getSource());
  return b.generate(
      fitSizes(b, op.getType(), slice.getPartSizes()),
      [&](ValRange at) { return b.extract(source, slice.toWhole(at)); });
}

static Val insertSlice(tensor::InsertSliceOp op, Lowering &b) {
  auto [source, dest] = b.operands<2>(op);
  Vals sizes = b.getSizes(op.getDest());
  Slice slice(b, op, sizes, op.getSourceType());
  slice.requireInsertable(op.getSource());
  return b.generate(sizes, [&](ValRange at) {
    auto [inside, inPart] = slice.toPart(at);
    return b.select(inside, b.extract(source, inPart), b.extract(dest, at));
  });
}

static Val gather(tensor::GatherOp op, Lowering &b) {
  Coordinates coordinates(b, op.getIndices(), op.getGatherDims(),
                          b.getSizes(op.getSource()), op.getSource().getType(),
                          op.getType());
  if (op.getUnique())
    coordinates.requireUnique();
  Val source = b.get(op.getSource());
  return b.generate(
      fitSizes(b, op.getType(), coordinates.getPartSizes()),
      [&](ValRange at) { return b.extract(source, coordinates.toWhole(at)); });
}

static Vals scatter(tensor::ScatterOp op, Lowering &b) {
  Writable dest(b, op.getDest());
  Coordinates coordinates(b, op.getIndices(), op.getScatterDims(),
                          dest.getView().sizes, op.getDest().getType(),
                          op.getSource().getType());
  coordinates.requireUnique();
  Val source = b.get(op.getSource());
  Vals sizes = b.getSizes(op.getSource());
  requireSameSizes(b, sizes, coordinates.getPartSizes());
  b.forEach(sizes, [&](ValRange at) {
    dest.writePart(coordinates.toWhole(at), b.extract(source, at));
  });
  return dest.finish();
}

/// One thread of a forall. It sees each shared tensor as it was at the start,
/// and stores its slices in the shared buffers, where overlaps race.
static void runThread(scf::ForallOp op, Lowering &b, ValRange indices,
                      ArrayRef<Writable> shared) {
  b.region(op.getRegion(), chain(indices, b.getAll(op.getOutputs())));
  for (Operation &update : op.getTerminator().getYieldingOps()) {
    auto insert = dyn_cast<tensor::ParallelInsertSliceOp>(update);
    if (!insert) {
      b.unsupported(&update, "it updates a shared tensor in an unknown way");
      continue;
    }
    const Writable &dest =
        shared[cast<BlockArgument>(insert.getDest()).getArgNumber() -
               op.getRank()];
    Slice slice(b, insert, dest.getView().sizes, insert.getSourceType());
    slice.requireInsertable(insert.getSource());
    Val source = b.get(insert.getSource());
    b.forEach(b.getSizes(insert.getSource()), [&](ValRange at) {
      dest.writePart(slice.toWhole(at), b.extract(source, at));
    });
  }
}

static Vals forall(scf::ForallOp op, Lowering &b) {
  Vals lower = b.getAll(op.getMixedLowerBound());
  Vals upper = b.getAll(op.getMixedUpperBound());
  Vals steps = b.getAll(op.getMixedStep());
  for (Val step : steps)
    b.require(step > 0, "a loop's step is not positive");
  SmallVector<Writable, 2> shared;
  for (Value output : op.getOutputs())
    shared.emplace_back(b, output);

  parallelNest(b, lower, upper, steps, {}, [&](ValRange indices, ValRange) {
    runThread(op, b, indices, shared);
    return Vals();
  });

  Vals results;
  for (const Writable &output : shared)
    results.append(output.finish());
  return results;
}

void addTensorSliceSemantics(Semantics &semantics) {
  semantics.add<tensor::ExtractSliceOp>(extractSlice);
  semantics.add<tensor::InsertSliceOp>(insertSlice);
  semantics.add<tensor::GatherOp>(gather);
  semantics.add<tensor::ScatterOp>(scatter);
  semantics.add<scf::ForallOp>(forall);
}

} // namespace lockstep
