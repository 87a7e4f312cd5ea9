// The meaning of the ops that move vectors to and from memrefs and tensors.

#include "oracle/core/Disputed.h"
#include "oracle/semantics/Dialects.h"
#include "oracle/semantics/Semantics.h"
#include "oracle/semantics/Shaped.h"
#include "oracle/semantics/VectorMask.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace mlir;

namespace lockstep {
namespace {

/// Where the lanes of a transfer_read or transfer_write lie.
class Transfer {
public:
  Transfer(VectorTransferOpInterface op, Lowering &b);

  ValRange getVectorSizes() const { return vectorSizes; }
  bool isMasked() const { return mask.type().isArray(); }
  Vals locate(ValRange lane) const;
  /// Whether the lane is neither masked off nor past an end that it may pass.
  Val isActive(ValRange lane) const;
  /// Whether a write reaches an element, and from which lane.
  std::pair<Val, Vals> findLane(ValRange place) const;
  /// Requires every active lane to be in bounds.
  void requireInBounds() const;

private:
  static constexpr int64_t noLane = -1;

  Val isSet(ValRange lane) const;

  Lowering &b;
  Vals vectorSizes, sizes, start;
  /// For each dimension of the base, the vector dimension that runs along it.
  core::Sizes along;
  SmallVector<bool> mayOverrun;
  Val mask;
};

} // namespace

Transfer::Transfer(VectorTransferOpInterface op, Lowering &b)
    : b(b), vectorSizes(staticSizes(b, op.getVectorType())),
      sizes(b.getSizes(op.getBase())), start(b.getAll(op.getIndices())),
      along(sizes.size(), noLane), mayOverrun(sizes.size()),
      mask(op.getMask() ? b.get(op.getMask()) : getEnclosingMask(b, op)) {
  AffineMap map = op.getPermutationMap();
  for (auto [position, expr] : llvm::enumerate(map.getResults())) {
    if (auto dim = dyn_cast<AffineDimExpr>(expr)) {
      along[dim.getPosition()] = position;
      mayOverrun[dim.getPosition()] = !op.getInBoundsValues()[position];
    }
  }
  // The dimensions of a vector element are the last of both sides.
  while (start.size() < sizes.size()) {
    along[start.size()] = vectorSizes.size() - (sizes.size() - start.size());
    start.push_back(b.index(0));
  }
}

Vals Transfer::locate(ValRange lane) const {
  Vals place = start;
  for (auto [index, position] : llvm::zip(place, along))
    if (position != noLane)
      index = addExact(index, lane[position]);
  return place;
}

/// A mask is laid out as the base is, without the dimensions that are
/// broadcast.
Val Transfer::isSet(ValRange lane) const {
  Vals inMask;
  for (int64_t position : along)
    if (position != noLane)
      inMask.push_back(lane[position]);
  if (inMask.empty())
    inMask.push_back(b.index(0));
  return laneOf(mask, inMask);
}

Val Transfer::isActive(ValRange lane) const {
  Val active = b.boolean(true);
  for (auto [index, size, checked] : llvm::zip(locate(lane), sizes, mayOverrun))
    if (checked)
      active = active && (index < size);
  return active && isSet(lane);
}

std::pair<Val, Vals> Transfer::findLane(ValRange place) const {
  Val reached = b.boolean(true);
  Vals lane(vectorSizes.size(), b.index(0));
  for (auto [index, first, position] : llvm::zip(place, start, along)) {
    if (position == noLane) {
      reached = reached & (index == first);
      continue;
    }
    lane[position] = index - first;
    reached = reached & b.ult(lane[position], vectorSizes[position]);
  }
  return {reached && isSet(lane), lane};
}

void Transfer::requireInBounds() const {
  auto check = [&](ValRange lane) {
    Val active = isActive(lane);
    b.demand(active, "an access has a poison mask or index");
    for (auto [index, size] : llvm::zip(locate(lane), sizes))
      requireInBoundsIf(active, index, size);
  };
  if (isMasked()) {
    foldOver(b, vectorSizes, {}, [&](ValRange lane, ValRange) {
      check(lane);
      return Vals();
    });
    return;
  }
  // The active lanes form a box, so its corners decide.
  Vals first(vectorSizes.size(), b.index(0)), last = first;
  for (auto [index, position, checked] : llvm::zip(start, along, mayOverrun)) {
    if (position == noLane)
      continue;
    if (checked)
      b.demand(addExact(index, vectorSizes[position] - 1),
               "an access has a poison mask or index");
    else
      last[position] = vectorSizes[position] - 1;
  }
  check(first);
  check(last);
}

static Val transferRead(vector::TransferReadOp op, Lowering &b) {
  Transfer transfer(op, b);
  Readable base(b, op.getBase());
  Val padding = b.get(op.getPadding());
  bool checkFirst = isa<TensorType>(op.getShapedType()) && !transfer.isMasked();
  if (checkFirst)
    transfer.requireInBounds();
  return b.generate(transfer.getVectorSizes(), [&](ValRange lane) {
    Val active = transfer.isActive(lane), other = laneOf(padding, lane);
    Vals place = transfer.locate(lane);
    return checkFirst ? b.select(active, base.read(place), other)
                      : base.readIf(active, place, other);
  });
}

static Vals transferWrite(vector::TransferWriteOp op, Lowering &b) {
  Transfer transfer(op, b);
  Val vector = b.get(op.getValueToStore());
  if (isa<MemRefType>(op.getShapedType())) {
    Writable base(b, op.getBase());
    b.forEach(transfer.getVectorSizes(), [&](ValRange lane) {
      base.writeIf(transfer.isActive(lane), transfer.locate(lane),
                   b.extract(vector, lane));
    });
    return {};
  }
  transfer.requireInBounds();
  return {b.generate(b.getSizes(op.getBase()), [&](ValRange at) {
    auto [reached, lane] = transfer.findLane(at);
    return b.select(reached, b.extract(vector, lane),
                    b.extract(b.get(op.getBase()), at));
  })};
}

/// Transfers also allow a base whose elements are merely as wide as the lanes.
template <typename OpT, typename F>
static void addTransfer(Semantics &semantics, F meaning) {
  semantics.add<OpT>([meaning](OpT op, Lowering &b) -> Vals {
    Type element = op.getShapedType().getElementType();
    ArrayRef<int64_t> shape = op.getVectorType().getShape(), inner;
    if (auto vector = dyn_cast<VectorType>(element))
      inner = vector.getShape();
    if (getElementTypeOrSelf(element) != op.getVectorType().getElementType() ||
        shape.take_back(inner.size()) != inner)
      return b.unsupported(op, "its lanes are not the elements of its base");
    return {meaning(op, b)};
  });
}

/// The element of a base of these sizes that lies `lane` past `start`. The lane
/// runs along the last dimensions.
static Vals advance(Lowering &b, ValRange start, ValRange sizes, ValRange lane,
                    Val active) {
  size_t rank = sizes.size();
  Vals place(start);
  place.resize(rank, b.index(0));
  for (auto [index, step] :
       llvm::zip(llvm::reverse(place), llvm::reverse(lane)))
    index = addExact(index, step);
  if (lane.size() > rank)
    for (Val step : lane.drop_back(rank))
      b.requireInBounds(step, b.index(1));
  if (rank > 1) {
    Val isInRow = b.ult(place.back(), sizes.back());
    Val isInBase = b.ult(b.linearize(place, sizes), b.product(sizes));
    b.require(!active || isInRow || !isInBase,
              LOCKSTEP_DISPUTED("a vector runs from one row into another"));
  }
  return place;
}

static Val load(Lowering &b, Value memref, ValRange start, Type type, Val mask,
                Val passThrough) {
  Readable base(b, memref);
  return b.generate(staticSizes(b, type), [&](ValRange lane) {
    Val active = laneOf(mask, lane);
    return base.readIf(active, advance(b, start, base.getSizes(), lane, active),
                       laneOf(passThrough, lane));
  });
}

static Val load(Lowering &b, Value memref, ValRange start, Type type) {
  return load(b, memref, start, type, b.boolean(true),
              b.poison(b.elementType(type)));
}

static void store(Lowering &b, Value memref, ValRange start, Value vector,
                  Val mask) {
  Writable base(b, memref);
  b.forEach(b.getSizes(vector), [&](ValRange lane) {
    Val active = laneOf(mask, lane);
    base.writeIf(active, advance(b, start, base.getView().sizes, lane, active),
                 b.extract(b.get(vector), lane));
  });
}

/// Where an active lane of a gather or scatter lies.
template <typename OpT>
static Vals locateIndexed(OpT op, Lowering &b, ValRange lane, Val active) {
  Val offset = b.resize(b.extract(b.get(op.getIndices()), lane), b.indexType(),
                        /*isSigned=*/true);
  return advance(b, b.getAll(op.getOffsets()), b.getSizes(op.getBase()), offset,
                 active);
}

static Val gather(vector::GatherOp op, Lowering &b) {
  Readable base(b, op.getBase());
  Val outerMask = getEnclosingMask(b, op);
  return b.generate(staticSizes(b, op.getType()), [&](ValRange lane) {
    Val executed = laneOf(outerMask, lane);
    Val active = executed && b.extract(b.get(op.getMask()), lane);
    return b.poisonIf(!executed,
                      base.readIf(active, locateIndexed(op, b, lane, active),
                                  b.extract(b.get(op.getPassThru()), lane)));
  });
}

/// Lanes with equal indices race.
static Vals scatter(vector::ScatterOp op, Lowering &b) {
  Writable base(b, op.getBase());
  forEachInParallel(b, b.getSizes(op.getMask()), [&](ValRange lane) {
    Val active = b.extract(b.get(op.getMask()), lane);
    base.writeIf(active, locateIndexed(op, b, lane, active),
                 b.extract(b.get(op.getValueToStore()), lane));
  });
  return base.finish();
}

/// Where a lane of an expandload or compressstore lies: the set lanes of a row
/// are next to each other.
template <typename OpT>
static Vals locatePacked(OpT op, Lowering &b, ValRange lane) {
  Val before = b.fold(lane.back(), b.index(0), [&](Val index, ValRange count) {
    Val set = b.extract(b.get(op.getMask()), chain(lane.drop_back(), index));
    return Vals{count[0] + b.resize(set, b.indexType(), /*isSigned=*/false)};
  })[0];
  return advance(b, b.getAll(op.getIndices()), b.getSizes(op.getBase()),
                 chain(lane.drop_back(), before),
                 b.extract(b.get(op.getMask()), lane));
}

static Val expandLoad(vector::ExpandLoadOp op, Lowering &b) {
  Readable base(b, op.getBase());
  return b.generate(b.getSizes(op.getMask()), [&](ValRange lane) {
    return base.readIf(b.extract(b.get(op.getMask()), lane),
                       locatePacked(op, b, lane),
                       b.extract(b.get(op.getPassThru()), lane));
  });
}

static void compressStore(vector::CompressStoreOp op, Lowering &b) {
  Writable base(b, op.getBase());
  b.forEach(b.getSizes(op.getMask()), [&](ValRange lane) {
    base.writeIf(b.extract(b.get(op.getMask()), lane),
                 locatePacked(op, b, lane),
                 b.extract(b.get(op.getValueToStore()), lane));
  });
}

template <typename OpT>
static Vals affineStart(OpT op, Lowering &b) {
  return b.evaluate(op.getAffineMap(), b.getAll(op.getMapOperands()));
}

void addVectorMemorySemantics(Semantics &semantics) {
  addTransfer<vector::TransferReadOp>(semantics, transferRead);
  addTransfer<vector::TransferWriteOp>(semantics, transferWrite);

  semantics.add<vector::LoadOp>([](vector::LoadOp op, Lowering &b) {
    return load(b, op.getBase(), b.getAll(op.getIndices()), op.getType());
  });
  semantics.add<vector::StoreOp>([](vector::StoreOp op, Lowering &b) {
    store(b, op.getBase(), b.getAll(op.getIndices()), op.getValueToStore(),
          b.boolean(true));
  });
  semantics.add<affine::AffineVectorLoadOp>(
      [](affine::AffineVectorLoadOp op, Lowering &b) {
        return load(b, op.getMemRef(), affineStart(op, b), op.getType());
      });
  semantics.add<affine::AffineVectorStoreOp>(
      [](affine::AffineVectorStoreOp op, Lowering &b) {
        store(b, op.getMemRef(), affineStart(op, b), op.getValue(),
              b.boolean(true));
      });
  semantics.add<vector::MaskedLoadOp>([](vector::MaskedLoadOp op, Lowering &b) {
    return load(b, op.getBase(), b.getAll(op.getIndices()), op.getType(),
                b.get(op.getMask()), b.get(op.getPassThru()));
  });
  semantics.add<vector::MaskedStoreOp>(
      [](vector::MaskedStoreOp op, Lowering &b) {
        store(b, op.getBase(), b.getAll(op.getIndices()), op.getValueToStore(),
              b.get(op.getMask()));
      });

  semantics.add<vector::GatherOp>(gather);
  semantics.add<vector::ScatterOp>(scatter);
  semantics.add<vector::ExpandLoadOp>(expandLoad);
  semantics.add<vector::CompressStoreOp>(compressStore);
  // A view has the dimensions of a vector element as its own already.
  semantics.add<vector::TypeCastOp>([](vector::TypeCastOp op, Lowering &b) {
    return b.getView(op.getMemref());
  });
}

} // namespace lockstep
