// Edits that replace a loop by one iteration, or a branch by one of its arms.

#include "fuzz/triage/reduce/Edits.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace lockstep::reduce {

static bool canInline(Region &region) {
  Operation *op = region.getParentOp();
  return region.hasOneBlock() && !isTerminator(op) &&
         !op->hasTrait<OpTrait::IsIsolatedFromAbove>() &&
         !isa<SymbolOpInterface>(op);
}

/// Once the ops that do not matter are gone, the fullest is the one that ran.
static Region *getFullestRegion(Operation *op) {
  Region *fullest = nullptr;
  for (Region &region : op->getRegions())
    if (canInline(region) &&
        (!fullest || region.front().getOperations().size() >
                         fullest->front().getOperations().size()))
      fullest = &region;
  return fullest;
}

static void inlineRegion(Candidate &candidate, Region &region, Moment moment) {
  Operation *op = region.getParentOp();
  Block &body = region.front();
  if (auto loop = dyn_cast<LoopLikeOpInterface>(op))
    for (auto [carried, initial] :
         llvm::zip(loop.getRegionIterArgs(), loop.getInits()))
      if (carried.getType() == initial.getType() &&
          (moment == Moment::First || isa<ShapedType>(initial.getType())))
        carried.replaceAllUsesWith(initial);
  for (Value argument : body.getArguments())
    if (!argument.use_empty())
      argument.replaceAllUsesWith(candidate.standIn(argument, moment));

  // Results are the last of what the region yields, if the types allow.
  Operation *terminator =
      !body.empty() && isTerminator(&body.back()) ? &body.back() : nullptr;
  ValueRange yielded = terminator ? terminator->getOperands() : ValueRange();
  yielded = yielded.take_back(op->getNumResults());
  for (OpResult result : op->getResults()) {
    unsigned index = result.getResultNumber();
    if (index < yielded.size() && yielded[index].getType() == result.getType())
      result.replaceAllUsesWith(yielded[index]);
    else if (!result.use_empty())
      result.replaceAllUsesWith(candidate.standIn(result));
  }
  op->getBlock()->getOperations().splice(
      op->getIterator(), body.getOperations(), body.begin(),
      terminator ? terminator->getIterator() : body.end());
  op->erase();
}

static void inlineIterations(Candidate &candidate, Selection &selection,
                             Moment moment) {
  SmallVector<Operation *> ops =
      selection.takeOps(candidate.getModule(), [&](Operation *op) {
        Region *region = getFullestRegion(op);
        return region &&
               !(candidate.entry && op->isAncestor(candidate.entry)) &&
               (moment == Moment::First || region->getNumArguments());
      });
  for (Operation *op : ops)
    inlineRegion(candidate, *getFullestRegion(op), moment);
  if (!ops.empty())
    candidate.exposeUnused();
}

void inlineFirstIteration(Candidate &candidate, Selection &selection) {
  inlineIterations(candidate, selection, Moment::First);
}

void inlineLastIteration(Candidate &candidate, Selection &selection) {
  inlineIterations(candidate, selection, Moment::Last);
}

void inlineAnyRegion(Candidate &candidate, Selection &selection) {
  Region *taken = nullptr;
  candidate.getModule().walk([&](Operation *op) {
    if (candidate.entry && op->isAncestor(candidate.entry))
      return;
    for (Region &region : op->getRegions())
      if (canInline(region) && &region != getFullestRegion(op) &&
          selection.take())
        taken = &region;
  });
  if (taken)
    inlineRegion(candidate, *taken, Moment::First);
}

static void eraseCase(scf::IndexSwitchOp op, unsigned index) {
  SmallVector<int64_t> cases(op.getCases());
  cases.erase(cases.begin() + index);
  OpBuilder builder(op);
  auto fresh =
      scf::IndexSwitchOp::create(builder, op.getLoc(), op.getResultTypes(),
                                 op.getArg(), cases, cases.size());
  fresh.getDefaultRegion().takeBody(op.getDefaultRegion());
  for (auto [position, region] : llvm::enumerate(fresh.getCaseRegions()))
    region.takeBody(op.getCaseRegions()[position + (position >= index)]);
  op.replaceAllUsesWith(fresh);
  op.erase();
}

void dropCases(Candidate &candidate, Selection &selection) {
  candidate.getModule().walk([&](Operation *op) {
    if (auto choice = dyn_cast<scf::IndexSwitchOp>(op)) {
      for (unsigned index = 0, end = choice.getNumCases(); index < end; ++index)
        if (selection.take())
          return eraseCase(choice, index);
    } else if (isa<scf::IfOp, affine::AffineIfOp>(op) && !op->getNumResults() &&
               !op->getRegion(1).empty() && selection.take()) {
      op->getRegion(1).dropAllReferences();
      op->getRegion(1).getBlocks().clear();
    }
  });
}

} // namespace lockstep::reduce
