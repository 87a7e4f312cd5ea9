// Edits that remove single ops, or put simpler ones in their place.

#include "fuzz/triage/reduce/Edits.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;

namespace lockstep::reduce {

static bool isRemovable(Operation *op) {
  return !isTerminator(op) && !isa<SymbolOpInterface>(op);
}

/// Erases `ops`, which are in post-order, with `replace(result)` for each
/// result that is still used.
static void replaceOps(ArrayRef<Operation *> ops,
                       function_ref<Value(OpResult)> replace) {
  // Going backwards, users go before the values that they use.
  DenseSet<Operation *> erased;
  for (Operation *op : llvm::reverse(ops)) {
    if (erased.contains(op))
      continue;
    for (OpResult result : op->getResults())
      if (!result.use_empty())
        if (Value replacement = replace(result))
          result.replaceAllUsesWith(replacement);
    if (!op->use_empty())
      continue;
    op->walk([&](Operation *inner) { erased.insert(inner); });
    op->erase();
  }
}

void eraseOps(Candidate &candidate, Selection &selection) {
  auto holdsNoEntry = [&](Operation *op) {
    return !candidate.entry || !op->getNumRegions() ||
           !op->isAncestor(candidate.entry);
  };
  replaceOps(selection.takeOps(candidate.getModule(),
                               [&](Operation *op) {
                                 return isRemovable(op) && holdsNoEntry(op);
                               }),
             [&](OpResult result) { return candidate.standIn(result); });
}

void eraseOpsKeepingInputs(Candidate &candidate, Selection &selection) {
  if (!candidate.entry)
    return;
  SmallVector<Operation *> ops =
      selection.takeOps(candidate.entry, [&](Operation *op) {
        return op->getParentOp() == candidate.entry && isRemovable(op);
      });
  replaceOps(ops, [&](OpResult result) { return candidate.standIn(result); });
  if (!ops.empty())
    candidate.exposeUnused();
}

/// The operands that could stand for `result`. Computed ones come first, since
/// they are the ones that can carry a wrong value.
static SmallVector<Value> getSubstitutes(OpResult result) {
  SmallVector<Value> computed, given;
  for (Value operand : result.getOwner()->getOperands()) {
    if (operand.getType() != result.getType() || operand == result)
      continue;
    Operation *definer = operand.getDefiningOp();
    bool isGiven = definer ? isConstant(definer)
                           : isa<FunctionOpInterface>(
                                 operand.getParentRegion()->getParentOp());
    (isGiven ? given : computed).push_back(operand);
  }
  return computed.empty() ? given : computed;
}

static void replaceByOperand(Candidate &candidate, Selection &selection,
                             bool last) {
  auto hasChoice = [&](Operation *op) {
    return isRemovable(op) &&
           llvm::any_of(op->getResults(), [&](OpResult result) {
             return getSubstitutes(result).size() > last;
           });
  };
  replaceOps(selection.takeOps(candidate.getModule(), hasChoice),
             [&](OpResult result) {
               SmallVector<Value> substitutes = getSubstitutes(result);
               if (substitutes.empty())
                 return candidate.standIn(result);
               return last ? substitutes.back() : substitutes.front();
             });
}

void replaceByFirstOperand(Candidate &candidate, Selection &selection) {
  replaceByOperand(candidate, selection, /*last=*/false);
}

void replaceByLastOperand(Candidate &candidate, Selection &selection) {
  replaceByOperand(candidate, selection, /*last=*/true);
}

void replaceByAnyOperand(Candidate &candidate, Selection &selection) {
  // Looking through two ops also removes a pair that undo each other, such as
  // casts there and back.
  Value from, to;
  auto offer = [&](Value result, Value operand) {
    if (operand.getType() == result.getType() && selection.take())
      std::tie(from, to) = std::pair(result, operand);
  };
  candidate.getModule().walk([&](Operation *op) {
    if (op->getNumResults() != 1 || op->use_empty())
      return;
    for (Value operand : op->getOperands()) {
      if (op->getNumOperands() > 2)
        offer(op->getResult(0), operand);
      if (Operation *definer = operand.getDefiningOp();
          definer && operand.getType() != op->getResult(0).getType())
        for (Value further : definer->getOperands())
          offer(op->getResult(0), further);
    }
  });
  if (!from || from == to)
    return;
  from.replaceAllUsesWith(to);
  from.getDefiningOp()->erase();
}

void replaceByConstants(Candidate &candidate, Selection &selection) {
  auto isComputed = [](Operation *op) {
    return isRemovable(op) && !isConstant(op) && !op->use_empty() &&
           !llvm::any_of(op->getResultTypes(), llvm::IsaPred<BaseMemRefType>);
  };
  replaceOps(selection.takeOps(candidate.getModule(), isComputed),
             [&](OpResult result) { return candidate.makeConstant(result); });
}

void decoupleOperands(Candidate &candidate, Selection &selection) {
  if (!candidate.entry)
    return;
  SmallVector<OpOperand *> operands;
  candidate.entry->walk([&](Operation *op) {
    for (OpOperand &operand : op->getOpOperands()) {
      Value value = operand.get();
      Operation *definer = value.getDefiningOp();
      bool isInner = definer
                         ? !value.hasOneUse() || definer->getNumResults() > 1
                         : value.getParentBlock() != &candidate.entry.front();
      bool isRepeated = isa<LoopLikeOpInterface>(op) &&
                        llvm::count(op->getOperands(), value) > 1;
      if ((isInner || isRepeated) && !isa<BaseMemRefType>(value.getType()) &&
          selection.take())
        operands.push_back(&operand);
    }
  });
  for (OpOperand *operand : operands)
    operand->set(candidate.standIn(operand->get()));
}

void replaceByAddition(Candidate &candidate, Selection &selection) {
  auto isOtherArithmetic = [](Operation *op) {
    return op->hasTrait<OpTrait::Elementwise>() ||
           op->getName().getDialectNamespace() == "index";
  };
  auto isBinary = [&](Operation *op) {
    return isOtherArithmetic(op) && !isa<arith::AddIOp, arith::AddFOp>(op) &&
           op->getNumResults() == 1 && op->getNumOperands() == 2 &&
           llvm::all_equal({op->getOperand(0).getType(),
                            op->getOperand(1).getType(),
                            op->getResult(0).getType()});
  };
  replaceOps(selection.takeOps(candidate.getModule(), isBinary),
             [](OpResult result) -> Value {
               Operation *op = result.getOwner();
               OpBuilder builder(op);
               Value lhs = op->getOperand(0), rhs = op->getOperand(1);
               if (isa<FloatType>(getElementTypeOrSelf(result)))
                 return arith::AddFOp::create(builder, op->getLoc(), lhs, rhs);
               return arith::AddIOp::create(builder, op->getLoc(), lhs, rhs);
             });
}

} // namespace lockstep::reduce
