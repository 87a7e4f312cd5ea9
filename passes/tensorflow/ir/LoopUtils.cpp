// Finds and erases the parts of the slots of a tfg loop.

#include "passes/tensorflow/ir/LoopUtils.h"

#include "mlir/IR/PatternMatch.h"

using namespace mlir;
using llvm::BitVector;

namespace lockstep::tfg {

static FailureOr<OperandRange> getPassedValues(Region &region) {
  Operation *last = region.hasOneBlock() && !region.front().empty()
                        ? &region.front().back()
                        : nullptr;
  if (auto yield = dyn_cast_if_present<YieldOp>(last))
    return yield.getArgs();
  if (auto condition = dyn_cast_if_present<ConditionOp>(last))
    return condition.getArgs();
  return failure();
}

FailureOr<SmallVector<SlotValues, 2>> getSlotValues(LoopOpInterface loop) {
  size_t slots = loop.getInit().size();
  SmallVector<SlotValues, 2> regions;
  for (Region &region : loop->getRegions()) {
    FailureOr<Arguments> data = getLoopDataArguments(region);
    FailureOr<OperandRange> passed = getPassedValues(region);
    if (failed(data) || failed(passed) || data->size() < slots ||
        passed->size() != slots || loop.getOuts().size() != slots)
      return failure();
    regions.push_back({data->take_back(slots),
                       region.getArguments().take_back(slots), *passed});
  }
  return regions;
}

/// `size` bits, with those of `bits` from `offset` on.
static BitVector place(const BitVector &bits, unsigned offset, unsigned size) {
  BitVector placed(size);
  for (unsigned bit : bits.set_bits())
    placed.set(offset + bit);
  return placed;
}

/// An array of another length describes something else, and is kept whole.
static ArrayAttr without(ArrayAttr array, const BitVector &erased) {
  if (array.size() != erased.size())
    return array;
  SmallVector<Attribute> kept;
  for (auto [index, element] : llvm::enumerate(array))
    if (!erased[index])
      kept.push_back(element);
  return ArrayAttr::get(array.getContext(), kept);
}

static void dropPreservedAttrs(Region &region, const BitVector &arguments,
                               const BitVector &results) {
  auto loop = cast<LoopOpInterface>(region.getParentOp());
  StringAttr name = loop.getPreservedAttrsName(region.getRegionNumber());
  if (auto old = loop->getAttrOfType<RegionAttr>(name))
    loop->setAttr(name, RegionAttr::get(loop.getContext(), old.getAttrs(),
                                        without(old.getArgAttrs(), arguments),
                                        without(old.getResAttrs(), results)));
}

/// `values` is the segment of `op` that comes before its tokens.
static void eraseOperands(Operation *op, OperandRange values,
                          const BitVector &erased) {
  if (erased.none())
    return;
  op->eraseOperands(
      place(erased, values.getBeginOperandIndex(), op->getNumOperands()));
  setSegmentSize(op, 1, erased.size() - erased.count());
}

LogicalResult eraseLoopArguments(Region &region, const BitVector &erased) {
  FailureOr<Arguments> data = getLoopDataArguments(region);
  if (!isa_and_present<LoopOpInterface>(region.getParentOp()) || failed(data) ||
      data->size() != erased.size())
    return failure();
  BitVector withTokens = place(erased, erased.size(), 2 * erased.size());
  withTokens |= erased;
  for (unsigned index : withTokens.set_bits())
    if (!region.getArgument(index).use_empty())
      return failure();
  region.front().eraseArguments(withTokens);
  dropPreservedAttrs(region, erased, {});
  return success();
}

LogicalResult eraseLoopResults(Region &region, const BitVector &erased) {
  FailureOr<OperandRange> passed = getPassedValues(region);
  if (!isa_and_present<LoopOpInterface>(region.getParentOp()) ||
      failed(passed) || passed->size() != erased.size())
    return failure();
  Operation *terminator = &region.front().back();
  eraseOperands(terminator, *passed, erased);
  // The one result of a condition region is the condition itself.
  if (isa<YieldOp>(terminator))
    dropPreservedAttrs(region, {}, erased);
  return success();
}

static bool areUnused(const SlotValues &region, const BitVector &erased) {
  auto goesAway = [&](OpOperand &use) {
    unsigned slot =
        use.getOperandNumber() - region.passed.getBeginOperandIndex();
    return use.getOwner() == region.passed.getBase()->getOwner() &&
           slot < erased.size() && erased[slot];
  };
  return llvm::all_of(erased.set_bits(), [&](unsigned slot) {
    return region.tokens[slot].use_empty() &&
           llvm::all_of(region.arguments[slot].getUses(), goesAway);
  });
}

FailureOr<LoopOpInterface> eraseSlots(LoopOpInterface loop,
                                      const BitVector &erased) {
  auto regions = getSlotValues(loop);
  auto isUnused = [&](unsigned slot) {
    return loop->getResult(slot).use_empty();
  };
  auto regionAllows = [&](const SlotValues &region) {
    return areUnused(region, erased);
  };
  if (failed(regions) || loop.getInit().size() != erased.size() ||
      !llvm::all_of(erased.set_bits(), isUnused) ||
      !llvm::all_of(*regions, regionAllows))
    return failure();

  // The checks above are the preconditions of these steps.
  for (Region &region : loop->getRegions()) {
    unsigned data = region.getNumArguments() / 2;
    (void)eraseLoopResults(region, erased);
    (void)eraseLoopArguments(region, place(erased, data - erased.size(), data));
  }
  eraseOperands(loop, loop.getInit(), erased);
  if (auto shapes = loop->getAttrOfType<ArrayAttr>(outputShapesName))
    loop->setAttr(outputShapesName, without(shapes, erased));
  return cast<LoopOpInterface>(IRRewriter(loop).eraseOpResults(
      loop, place(erased, 0, loop->getNumResults())));
}

} // namespace lockstep::tfg
