// Pairs data with control tokens, and edits the tokens that an op waits for.

#include "passes/tensorflow/ir/Tokens.h"

using namespace mlir;

namespace lockstep::tfg {

static bool hasSplitLayout(Region &region) {
  if (!region.hasOneBlock() || region.getNumArguments() % 2 != 0)
    return false;
  unsigned half = region.getNumArguments() / 2;
  return llvm::all_of(region.getArguments(), [&](BlockArgument argument) {
    return isToken(argument) == (argument.getArgNumber() >= half);
  });
}

FailureOr<Arguments> getLoopDataArguments(Region &region) {
  if (!hasSplitLayout(region))
    return failure();
  return region.getArguments().take_front(region.getNumArguments() / 2);
}

FailureOr<Arguments> getLoopTokens(Region &region) {
  if (!hasSplitLayout(region))
    return failure();
  return region.getArguments().take_back(region.getNumArguments() / 2);
}

/// The argument half a list away.
static BlockArgument getSplitPartner(BlockArgument argument) {
  unsigned count = argument.getOwner()->getNumArguments();
  return argument.getOwner()->getArgument(
      (argument.getArgNumber() + count / 2) % count);
}

static FailureOr<BlockArgument> getLoopPartner(BlockArgument argument,
                                               bool wantToken) {
  Region *region = argument.getParentRegion();
  if (isToken(argument) == wantToken || !region || !hasSplitLayout(*region))
    return failure();
  return getSplitPartner(argument);
}

FailureOr<BlockArgument> getLoopTokenOf(BlockArgument data) {
  return getLoopPartner(data, /*wantToken=*/true);
}

FailureOr<BlockArgument> getLoopDataOf(BlockArgument token) {
  return getLoopPartner(token, /*wantToken=*/false);
}

/// Takes constant time, so it trusts the verifier for the rest of the layout.
static Value lookUpPartner(BlockArgument argument) {
  Block *block = argument.getOwner();
  Operation *owner = block->getParentOp();
  if (!isa_and_present<FuncOp, LoopOpInterface>(owner) ||
      block->getNumArguments() % 2 != 0)
    return {};
  BlockArgument partner = getSplitPartner(argument);
  if (isa<FuncOp>(owner))
    partner = block->getArgument(argument.getArgNumber() ^ 1);
  return isToken(partner) != isToken(argument) ? partner : Value();
}

FailureOr<Value> lookUpToken(Value data) {
  if (isToken(data))
    return failure();
  if (auto argument = dyn_cast<BlockArgument>(data))
    return lookUpPartner(argument);
  Value last = data.getDefiningOp()->getResults().back();
  return isToken(last) ? last : Value();
}

FailureOr<Value> lookUpData(Value token) {
  if (!isToken(token))
    return failure();
  if (auto argument = dyn_cast<BlockArgument>(token))
    return lookUpPartner(argument);
  Value first = token.getDefiningOp()->getResult(0);
  return isToken(first) ? Value() : first;
}

template <typename Range>
static unsigned countFinalTokens(Range values) {
  unsigned count = 0;
  while (count < values.size() && isToken(values[values.size() - 1 - count]))
    ++count;
  return count;
}

OperandRange getDataOperands(Operation *op) {
  return op->getOperands().drop_back(countFinalTokens(op->getOperands()));
}

OperandRange getTokenOperands(Operation *op) {
  return op->getOperands().take_back(countFinalTokens(op->getOperands()));
}

ResultRange getDataResults(Operation *op) {
  return op->getResults().drop_back(countFinalTokens(op->getResults()));
}

bool acceptsTokens(Operation *op) {
  return isNode(op) || isRegionOp(op) ||
         isa<ReturnOp, YieldOp, ConditionOp>(op);
}

void setSegmentSize(Operation *op, unsigned fromEnd, unsigned size) {
  StringRef name = YieldOp::getOperandSegmentSizeAttr();
  SmallVector<int32_t> sizes(
      op->getAttrOfType<DenseI32ArrayAttr>(name).asArrayRef());
  sizes[sizes.size() - 1 - fromEnd] = size;
  op->setAttr(name, DenseI32ArrayAttr::get(op->getContext(), sizes));
}

void setTokenOperands(Operation *op, ArrayRef<Value> tokens) {
  unsigned first = getDataOperands(op).size();
  op->setOperands(first, op->getNumOperands() - first, tokens);
  if (op->hasTrait<OpTrait::AttrSizedOperandSegments>())
    setSegmentSize(op, 0, tokens.size());
  if (auto ret = dyn_cast<ReturnOp>(op)) {
    SmallVector<Attribute> attrs(ret.getControlRetAttrs().getValue());
    attrs.resize(tokens.size(), DictionaryAttr::get(op->getContext()));
    ret.setControlRetAttrsAttr(ArrayAttr::get(op->getContext(), attrs));
  }
}

} // namespace lockstep::tfg
