// Reorders blocks so that the ops of one dialect are together.

#include "passes/tensorflow/ir/Dependencies.h"
#include "passes/tensorflow/transforms/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include <queue>

namespace lockstep {
#define GEN_PASS_DEF_ORDERBYDIALECT
#include "passes/tensorflow/transforms/Passes.h.inc"
} // namespace lockstep

using namespace mlir;
using namespace lockstep;

namespace {

/// The ops that may be placed next, by their old places.
class ReadyOps {
public:
  explicit ReadyOps(ArrayRef<Operation *> ops) : taken(ops.size()) {
    llvm::SmallDenseMap<StringRef, unsigned, 8> numbers;
    for (Operation *op : ops) {
      StringRef name = op->getName().getDialectNamespace();
      dialects.push_back(
          numbers.try_emplace(name, numbers.size()).first->second);
    }
    byDialect.resize(numbers.size());
  }

  void add(unsigned op) {
    all.push(op);
    byDialect[dialects[op]].push(op);
  }

  /// The earliest of the dialect last taken, or else the earliest of all.
  unsigned take() {
    if (byDialect[current].empty()) {
      while (taken[all.top()])
        all.pop();
      current = dialects[all.top()];
    }
    unsigned op = byDialect[current].top();
    byDialect[current].pop();
    taken.set(op);
    return op;
  }

private:
  using Heap =
      std::priority_queue<unsigned, SmallVector<unsigned>, std::greater<>>;

  SmallVector<unsigned> dialects;
  SmallVector<Heap, 4> byDialect;
  /// May still hold ops that were taken.
  Heap all;
  llvm::BitVector taken;
  unsigned current = 0;
};

} // namespace

/// MLIR calls these speculatable, although some operands make them trap.
static bool mayTrap(Operation *op) {
  APInt constant;
  return isa<arith::FloorDivSIOp, arith::RemSIOp, arith::RemUIOp,
             math::IPowIOp>(op) &&
         !(matchPattern(op->getOperand(1), m_ConstantInt(&constant)) &&
           constant.isStrictlyPositive());
}

/// As `mlir::isPure`, but told whether the op's regions are, so that deep
/// nests are not walked once for each level.
static bool isPureGiven(Operation *op, bool regionsArePure) {
  auto speculation = dyn_cast<ConditionallySpeculatable>(op);
  if (!speculation || !op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() ||
      speculation.getSpeculatability() != Speculation::RecursivelySpeculatable)
    return isPure(op) && !mayTrap(op);
  auto effects = dyn_cast<MemoryEffectOpInterface>(op);
  return regionsArePure && (!effects || effects.hasNoEffect());
}

/// Makes each impure op wait for the one before it. `holdsImpure` is complete
/// for the ops of this block, and gains the block's parent if it belongs.
static void chainImpureOps(BlockGraph &graph,
                           DenseSet<Operation *> &holdsImpure) {
  std::optional<unsigned> previous;
  for (auto [place, op] : llvm::enumerate(graph.ops)) {
    if (isPureGiven(op, !holdsImpure.contains(op)))
      continue;
    if (previous)
      graph.users[*previous].push_back(place);
    previous = place;
  }
  if (previous)
    holdsImpure.insert(graph.block->getParentOp());
}

/// Every edge points forward, so some op is ready until all are placed.
static void reorder(const BlockGraph &graph) {
  SmallVector<unsigned> waiting = graph.countProducers();
  size_t movable = graph.ops.size();
  Block::iterator end = graph.block->end();
  if (graph.block->mightHaveTerminator()) {
    --end;
    ++waiting[--movable];
  }

  ReadyOps ready(graph.ops);
  for (auto [op, count] : llvm::enumerate(waiting))
    if (count == 0)
      ready.add(op);
  for (size_t placed = 0; placed < movable; ++placed) {
    unsigned op = ready.take();
    graph.ops[op]->moveBefore(graph.block, end);
    for (unsigned user : graph.users[op])
      if (--waiting[user] == 0)
        ready.add(user);
  }
}

namespace {
struct OrderByDialect : lockstep::impl::OrderByDialectBase<OrderByDialect> {
  void runOnOperation() override {
    func::FuncOp function = getOperation();
    bool ignoreEffects = function->hasAttr("ignore_side_effects_for_testing");
    DenseSet<Operation *> holdsImpure;
    for (BlockGraph &graph : findDependencies(function)) {
      if (!ignoreEffects)
        chainImpureOps(graph, holdsImpure);
      if (!graph.hasUseBeforeDefinition)
        reorder(graph);
    }
  }
};
} // namespace
