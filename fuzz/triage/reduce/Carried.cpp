// Edits that narrow a region op: fewer carried values, operands or dimensions.

#include "fuzz/triage/reduce/Edits.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace lockstep::reduce {
namespace {

/// Takes one of the `count` opportunities of each op that has some.
template <typename Count>
std::pair<Operation *, unsigned> takeOne(Candidate &candidate,
                                         Selection &selection, Count count) {
  std::pair<Operation *, unsigned> taken = {};
  candidate.getModule().walk([&](Operation *op) {
    for (unsigned index = 0, end = count(op); index < end; ++index)
      if (selection.take())
        taken = {op, index};
  });
  return taken;
}

void eraseArgument(Candidate &candidate, Block &block, unsigned index,
                   Value replacement = nullptr) {
  Value argument = block.getArgument(index);
  if (!argument.use_empty())
    argument.replaceAllUsesWith(replacement ? replacement
                                            : candidate.standIn(argument));
  block.eraseArgument(index);
}

void eraseResult(Candidate &candidate, Operation *op, unsigned index) {
  if (Value result = op->getResult(index); !result.use_empty())
    result.replaceAllUsesWith(candidate.standIn(result));
  BitVector results(op->getNumResults());
  eraseResults(op, results.set(index));
}

void eraseYielded(Operation *op, unsigned index) {
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (!block.back().getNumSuccessors() &&
          index < block.back().getNumOperands())
        block.back().eraseOperand(index);
}

template <typename ForOp>
void eraseCarried(Candidate &candidate, ForOp loop, MutableOperandRange inits,
                  unsigned index) {
  eraseYielded(loop, index);
  eraseArgument(candidate, *loop.getBody(), index + 1, inits[index].get());
  inits.erase(index);
  eraseResult(candidate, loop, index);
}

/// The values that enter the loop come first, then those that leave it.
void eraseCarried(Candidate &candidate, scf::WhileOp loop, unsigned index) {
  if (index < loop.getNumOperands()) {
    loop.getYieldOp()->eraseOperand(index);
    eraseArgument(candidate, *loop.getBeforeBody(), index,
                  loop.getOperand(index));
    loop->eraseOperand(index);
    return;
  }
  index -= loop.getNumOperands();
  loop.getConditionOp().getArgsMutable().erase(index);
  eraseArgument(candidate, *loop.getAfterBody(), index);
  eraseResult(candidate, loop, index);
}

void eraseReduction(Candidate &candidate, scf::ParallelOp loop,
                    unsigned index) {
  auto old = cast<scf::ReduceOp>(loop.getBody()->getTerminator());
  SmallVector<Value> operands(old.getOperands());
  operands.erase(operands.begin() + index);
  OpBuilder builder(old);
  auto fresh = scf::ReduceOp::create(builder, old.getLoc(), operands);
  for (auto [position, region] : llvm::enumerate(fresh.getReductions()))
    region.takeBody(old.getReductions()[position + (position >= index)]);
  old.erase();
  loop.getInitValsMutable().erase(index);
  eraseResult(candidate, loop, index);
}

} // namespace

void dropCarriedValues(Candidate &candidate, Selection &selection) {
  auto [op, index] = takeOne(candidate, selection, [](Operation *op) {
    if (isa<scf::WhileOp>(op))
      return op->getNumOperands() + op->getNumResults();
    return isa<scf::ForOp, scf::IfOp, scf::IndexSwitchOp, scf::ExecuteRegionOp,
               scf::ParallelOp, memref::AllocaScopeOp, affine::AffineForOp,
               affine::AffineIfOp>(op)
               ? op->getNumResults()
               : 0;
  });
  if (!op)
    return;
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return eraseCarried(candidate, loop, loop.getInitArgsMutable(), index);
  if (auto loop = dyn_cast<affine::AffineForOp>(op))
    return eraseCarried(candidate, loop, loop.getInitsMutable(), index);
  if (auto loop = dyn_cast<scf::WhileOp>(op))
    return eraseCarried(candidate, loop, index);
  if (auto loop = dyn_cast<scf::ParallelOp>(op))
    return eraseReduction(candidate, loop, index);
  eraseYielded(op, index);
  eraseResult(candidate, op, index);
}

void dropStructuredOperands(Candidate &candidate, Selection &selection) {
  auto [op, index] = takeOne(candidate, selection, [](Operation *op) {
    return isa<linalg::GenericOp>(op) ? op->getNumOperands() : 0;
  });
  if (!op)
    return;
  auto generic = cast<linalg::GenericOp>(op);
  SmallVector<AffineMap> maps = generic.getIndexingMapsArray();
  maps.erase(maps.begin() + index);
  generic.setIndexingMapsAttr(Builder(op).getAffineMapArrayAttr(maps));
  eraseArgument(candidate, *generic.getBody(), index);
  if (index < generic.getInputs().size())
    return generic.getInputsMutable().erase(index);
  index -= generic.getInputs().size();
  generic.getOutputsMutable().erase(index);
  eraseYielded(op, index);
  if (index < op->getNumResults())
    eraseResult(candidate, op, index);
}

void dropDimensions(Candidate &candidate, Selection &selection) {
  auto [op, index] = takeOne(candidate, selection, [](Operation *op) {
    auto loop = dyn_cast<scf::ParallelOp>(op);
    return loop && loop.getNumLoops() > 1 ? loop.getNumLoops() : 0;
  });
  if (!op)
    return;
  auto loop = cast<scf::ParallelOp>(op);
  eraseArgument(candidate, *loop.getBody(), index);
  loop.getLowerBoundMutable().erase(index);
  loop.getUpperBoundMutable().erase(index);
  loop.getStepMutable().erase(index);
}

} // namespace lockstep::reduce
