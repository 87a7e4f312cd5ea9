// Which ops of its own block each op needs.

#include "passes/tensorflow/ir/Dependencies.h"

#include <queue>

using namespace mlir;

namespace lockstep {

SmallVector<unsigned> BlockGraph::countProducers() const {
  SmallVector<unsigned> counts(ops.size());
  for (ArrayRef<unsigned> list : users)
    for (unsigned user : list)
      ++counts[user];
  return counts;
}

SmallVector<unsigned> BlockGraph::sort() const {
  if (!hasUseBeforeDefinition)
    return llvm::to_vector(llvm::seq<unsigned>(ops.size()));
  return sort(std::less<>());
}

SmallVector<unsigned>
BlockGraph::sort(function_ref<bool(unsigned, unsigned)> less) const {
  SmallVector<unsigned> waiting = countProducers();
  auto greater = [&](unsigned lhs, unsigned rhs) { return less(rhs, lhs); };
  std::priority_queue ready(greater, SmallVector<unsigned>());
  for (auto [op, count] : llvm::enumerate(waiting))
    if (count == 0)
      ready.push(op);
  SmallVector<unsigned> order;
  while (!ready.empty()) {
    order.push_back(ready.top());
    ready.pop();
    for (unsigned user : users[order.back()])
      if (--waiting[user] == 0)
        ready.push(user);
  }
  return order;
}

namespace {
class Finder {
public:
  void visitRegions(Operation *op) {
    for (Region &region : op->getRegions())
      for (Block &block : region)
        visit(block);
  }

  std::deque<BlockGraph> graphs;

private:
  /// While the walk is inside a block: its graph, and the op reached.
  struct Cursor {
    BlockGraph *graph = nullptr;
    unsigned user = 0;
  };

  void visit(Block &block) {
    BlockGraph graph;
    Cursor &cursor = cursors.emplace_back(Cursor{&graph});
    graph.block = &block;
    for (Operation &op : block) {
      if (!op.use_empty())
        places.try_emplace(&op, &cursor, graph.ops.size());
      graph.ops.push_back(&op);
    }
    graph.users.resize(graph.ops.size());
    for (auto [place, op] : llvm::enumerate(graph.ops)) {
      cursor.user = place;
      for (Value operand : op->getOperands())
        if (Operation *producer = operand.getDefiningOp())
          addUse(producer);
      visitRegions(op);
    }
    cursor = {};
    graphs.push_back(std::move(graph));
  }

  void addUse(Operation *producer) {
    auto [cursor, place] = places.lookup(producer);
    // A value from a block that does not enclose its user orders nothing.
    if (!cursor || !cursor->graph)
      return;
    cursor->graph->users[place].push_back(cursor->user);
    cursor->graph->hasUseBeforeDefinition |= place >= cursor->user;
  }

  std::deque<Cursor> cursors;
  DenseMap<Operation *, std::pair<Cursor *, unsigned>> places;
};
} // namespace

std::deque<BlockGraph> findDependencies(Operation *root) {
  Finder finder;
  finder.visitRegions(root);
  return std::move(finder.graphs);
}

} // namespace lockstep
