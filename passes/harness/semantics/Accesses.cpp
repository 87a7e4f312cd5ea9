// What the ops of a tfg graph may do to variables, and which are unordered.

#include "passes/harness/semantics/Accesses.h"

#include "passes/harness/semantics/Kernels.h"
#include "passes/harness/semantics/Tensors.h"
#include "passes/tensorflow/ir/TFG.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/ADT/SmallBitVector.h"

using namespace mlir;

namespace lockstep::tfg {

Accesses::Accesses(ValueRange arguments) {
  for (Value argument : arguments)
    if (tf::isVariable(argument.getType()))
      variables.push_back(argument);
  nothing.reads = nothing.writes =
      APInt::getZero(std::max<size_t>(variables.size(), 1));
}

APInt Accesses::getMask(Value handle) const {
  const Value *found = llvm::find(variables, handle);
  if (found == variables.end())
    return APInt::getAllOnes(getMaskWidth());
  return APInt::getOneBitSet(getMaskWidth(), found - variables.begin());
}

static bool isOpaque(Operation *op) {
  return !op->hasTrait<OpTrait::IsTerminator>() && !isMemoryEffectFree(op);
}

void Accesses::forEachHandle(Operation *op,
                             function_ref<void(Value, bool)> visit) {
  if (std::optional<tf::Effect> effect = tf::getKernelEffect(op)) {
    if (effect != tf::Effect::None)
      visit(op->getOperand(0), effect == tf::Effect::Writes);
    return;
  }
  if (!isOpaque(op))
    return;
  for (Value operand : op->getOperands())
    if (tf::isVariable(operand.getType()))
      visit(operand, /*writes=*/true);
}

const Access &Accesses::get(Operation *op) {
  if (op->getNumRegions() == 0 && tf::getKernelEffect(op) == tf::Effect::None)
    return nothing;
  if (auto found = known.find(op); found != known.end())
    return found->second;
  Access access = nothing;
  if (isRegionOp(op)) {
    for (Region &region : op->getRegions())
      for (Operation &nested : region.front()) {
        const Access &inner = get(&nested);
        access.reads |= inner.reads;
        access.writes |= inner.writes;
        access.isOpaque |= inner.isOpaque;
      }
  } else {
    access.isOpaque = !tf::getKernelEffect(op) && isOpaque(op);
    forEachHandle(op, [&](Value handle, bool writes) {
      (writes ? access.writes : access.reads) |= getMask(handle);
    });
  }
  return known[op] = std::move(access);
}

void forEachUnordered(const BlockGraph &graph, ArrayRef<unsigned> order,
                      ArrayRef<unsigned> chosen,
                      function_ref<bool(unsigned, unsigned)> visit) {
  if (chosen.size() < 2)
    return;
  // For each op, the chosen ops that it is, or depends on.
  SmallVector<llvm::SmallBitVector> reached(
      graph.ops.size(), llvm::SmallBitVector(chosen.size()));
  unsigned next = 0;
  for (unsigned op : order) {
    if (next < chosen.size() && op == chosen[next]) {
      for (unsigned earlier : llvm::reverse(llvm::seq(next)))
        if (!reached[op][earlier] && visit(chosen[earlier], op))
          reached[op] |= reached[chosen[earlier]];
      reached[op].set(next++);
    }
    for (unsigned user : graph.users[op])
      reached[user] |= reached[op];
  }
}

} // namespace lockstep::tfg
