// Edits of unstructured control flow.

#include "fuzz/triage/reduce/Edits.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/DepthFirstIterator.h"

using namespace mlir;

namespace lockstep::reduce {

static SmallVector<Block *> getUnreachableBlocks(Region &region) {
  SmallVector<Block *> unreachable;
  if (region.empty() || region.hasOneBlock())
    return unreachable;
  llvm::df_iterator_default_set<Block *> reached;
  for (Block *block : llvm::depth_first_ext(&region.front(), reached))
    std::ignore = block;
  for (Block &block : region)
    if (!reached.contains(&block))
      unreachable.push_back(&block);
  return unreachable;
}

/// Erases nothing if a block that stays branches to one of them.
static void eraseBlocks(Candidate &candidate, ArrayRef<Block *> blocks) {
  DenseSet<Block *> doomed(blocks.begin(), blocks.end());
  for (Block *block : blocks)
    for (Block *predecessor : block->getPredecessors())
      if (!doomed.contains(predecessor))
        return;
  for (Block *block : blocks)
    block->dropAllReferences();
  for (Block *block : blocks) {
    SmallVector<Value> values(block->getArguments());
    for (Operation &op : *block)
      llvm::append_range(values, op.getResults());
    for (Value value : values)
      if (!value.use_empty())
        value.replaceAllUsesWith(candidate.standIn(value));
    block->erase();
  }
}

void eraseUnreachableBlocks(Candidate &candidate, Selection &selection) {
  candidate.getModule().walk([&](Region *region) {
    SmallVector<Block *> blocks = getUnreachableBlocks(*region);
    llvm::erase_if(blocks, [&](Block *) { return !selection.take(); });
    eraseBlocks(candidate, blocks);
  });
}

void takeOneBranch(Candidate &candidate, Selection &selection) {
  BranchOpInterface taken;
  unsigned successor = 0;
  candidate.getModule().walk([&](BranchOpInterface branch) {
    if (!isa<cf::BranchOp>(*branch))
      for (unsigned index = 0; index < branch->getNumSuccessors(); ++index)
        if (selection.take())
          std::tie(taken, successor) = std::pair(branch, index);
  });
  if (!taken)
    return;
  Region &region = *taken->getParentRegion();
  SmallVector<Block *> unreachableBefore = getUnreachableBlocks(region);
  OpBuilder builder(taken);
  cf::BranchOp::create(
      builder, taken.getLoc(), taken->getSuccessor(successor),
      taken.getSuccessorOperands(successor).getForwardedOperands());
  taken.erase();
  SmallVector<Block *> blocks = getUnreachableBlocks(region);
  llvm::erase_if(blocks, [&](Block *block) {
    return llvm::is_contained(unreachableBefore, block);
  });
  eraseBlocks(candidate, blocks);
}

void mergeBlocks(Candidate &candidate, Selection &selection) {
  auto isOnlyWayIn = [](cf::BranchOp branch) {
    return branch.getDest()->hasOneUse() &&
           branch.getDest() != branch->getBlock();
  };
  auto onlyForwards = [](cf::BranchOp branch) {
    Block *block = branch->getBlock();
    return !block->isEntryBlock() && &block->front() == branch &&
           branch.getDest() != block && !block->getNumArguments();
  };
  for (cf::BranchOp branch : selection.takeOps<cf::BranchOp>(
           candidate.getModule(), [&](cf::BranchOp branch) {
             return isOnlyWayIn(branch) || onlyForwards(branch);
           })) {
    Block *block = branch->getBlock(), *next = branch.getDest();
    if (isOnlyWayIn(branch)) {
      for (auto [argument, operand] :
           llvm::zip(next->getArguments(), branch.getDestOperands()))
        argument.replaceAllUsesWith(operand);
      branch.erase();
      block->getOperations().splice(block->end(), next->getOperations());
      next->erase();
    } else if (onlyForwards(branch)) {
      for (BlockOperand &use : llvm::make_early_inc_range(block->getUses())) {
        if (auto user = dyn_cast<BranchOpInterface>(use.getOwner()))
          user.getSuccessorOperands(use.getOperandNumber())
              .append(branch.getDestOperands());
        use.set(next);
      }
      block->erase();
    }
  }
}

void dropBlockArguments(Candidate &candidate, Selection &selection) {
  candidate.getModule().walk([&](Block *block) {
    if (block->isEntryBlock() ||
        !llvm::all_of(block->getUsers(), llvm::IsaPred<BranchOpInterface>))
      return;
    for (unsigned index = block->getNumArguments(); index--;) {
      if (!selection.take())
        continue;
      for (BlockOperand &use : block->getUses())
        cast<BranchOpInterface>(use.getOwner())
            .getSuccessorOperands(use.getOperandNumber())
            .erase(index);
      if (Value argument = block->getArgument(index); !argument.use_empty())
        argument.replaceAllUsesWith(candidate.standIn(argument));
      block->eraseArgument(index);
    }
  });
}

} // namespace lockstep::reduce
