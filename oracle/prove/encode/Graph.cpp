// Orders blocks, and finds loops and live values.

#include "oracle/prove/encode/Graph.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SparseBitVector.h"

using namespace lockstep::core;
using llvm::ArrayRef;
using llvm::SmallVector;

namespace lockstep::prover {

Graph::Graph(const Program &original) : program(&original) {
  if (llvm::any_of(original.functions[0].insts,
                   [](const Inst &inst) { return inst.op == Op::Call; })) {
    inlined = inlineCalls(original);
    program = &inlined;
  }
  places.assign(getFunction().blocks.size(), none);
  std::vector<bool> open(places.size(), true);
  order(BlockId{0}, open, none);
  findNesting();
  findLiveValues();
  for (Place place = 0; place < nodes.size(); ++place) {
    if (!isHeader(place))
      continue;
    nodes[place].counting = findCounting(place);
    if (!nodes[place].inBody)
      headers.push_back(place);
  }
}

/// A body counts as running once, between its owner and what follows that.
SmallVector<BlockId, 2> Graph::getSuccessors(BlockId id) const {
  const Block &block = getFunction().blocks[id];
  const Inst &last = getFunction().getInsts(block).back();
  switch (last.op) {
  case Op::Jump:
    return {block.edges[0].target};
  case Op::Branch:
  case Op::Generate:
  case Op::Fold:
    return {block.edges[0].target, block.edges[1].target};
  case Op::Yield:
    return {getFunction().blocks[last.imm].edges[1].target};
  default:
    return {};
  }
}

/// Appends the open blocks that `starts` reach: their strongly connected
/// components in order, each loop's header first and its rest in the same way.
void Graph::order(ArrayRef<BlockId> starts, std::vector<bool> &open,
                  Place parent) {
  // Gabow's algorithm, without recursion: inlining makes long chains.
  std::vector<std::vector<BlockId>> components;
  llvm::DenseMap<BlockId, size_t> depths;
  std::vector<BlockId> stack;
  std::vector<size_t> roots;
  std::vector<std::pair<BlockId, SmallVector<BlockId, 2>>> path;
  path.emplace_back(none, SmallVector<BlockId, 2>(starts));
  while (path.size() > 1 || !path.back().second.empty()) {
    auto &[block, successors] = path.back();
    if (successors.empty()) {
      if (size_t depth = depths[block]; roots.back() == depth) {
        roots.pop_back();
        for (BlockId member :
             components.emplace_back(stack.begin() + depth, stack.end()))
          open[member] = false;
        stack.resize(depth);
      }
      path.pop_back();
      continue;
    }
    BlockId next = successors.pop_back_val();
    if (!open[next])
      continue;
    auto [known, isNew] = depths.try_emplace(next, stack.size());
    if (isNew) {
      roots.push_back(stack.size());
      stack.push_back(next);
      path.emplace_back(next, getSuccessors(next));
    }
    while (roots.back() > known->second)
      roots.pop_back();
  }

  for (const std::vector<BlockId> &component : llvm::reverse(components)) {
    BlockId first = component.front();
    Place place = places[first] = nodes.size();
    nodes.push_back({.block = first, .parent = parent});
    if (component.size() == 1 &&
        !llvm::is_contained(getSuccessors(first), first))
      continue;
    for (BlockId member : llvm::drop_begin(component))
      open[member] = true;
    order(getSuccessors(first), open, place);
    nodes[place].loopEnd = nodes.size();
  }
}

void Graph::findNesting() {
  struct Nesting {
    SmallVector<const Inst *, 2> scopes = {nullptr};
    unsigned bodies = 0, parallel = 0;
  };
  std::vector<Nesting> onEntry(nodes.size());
  for (auto [place, node] : llvm::enumerate(nodes)) {
    Nesting nesting = onEntry[place];
    node.inBody = nesting.bodies;
    node.parallelDepth = nesting.parallel;
    for (const Inst &inst : getInsts(place)) {
      if (inst.op == Op::ScopeBegin)
        nesting.scopes.push_back(&inst);
      else if (inst.op == Op::ScopeEnd)
        scopes[&inst] = nesting.scopes.pop_back_val();
      else if (inst.op == Op::Alloc && (inst.flags & OnStack))
        scopes[&inst] = nesting.scopes.back();
      nesting.parallel += inst.op == Op::ParallelBegin;
      nesting.parallel -= inst.op == Op::ParallelEnd;
    }
    Op last = getInsts(place).back().op;
    SmallVector<BlockId, 2> successors = getSuccessors(node.block);
    for (BlockId next : last == Op::Yield ? ArrayRef<BlockId>() : successors)
      onEntry[places[next]] = nesting;
    if (last == Op::Generate || last == Op::Fold)
      ++onEntry[places[successors[0]]].bodies;
  }
}

void Graph::findLiveValues() {
  const Function &function = getFunction();
  std::vector<llvm::SparseBitVector<>> liveIn(nodes.size());
  for (bool changed = true; std::exchange(changed, false);) {
    for (Place place = nodes.size(); place--;) {
      llvm::SparseBitVector<> live;
      auto use = [&](Span operands) {
        for (ValueId value : function.getOperands(operands))
          if (function.values[value].origin >= Value::Origin::Argument)
            live.set(value);
      };
      auto define = [&](Span values) {
        for (uint32_t i = 0; i < values.count; ++i)
          live.reset(values.first + i);
      };
      for (BlockId next : getSuccessors(nodes[place].block))
        live |= liveIn[places[next]];
      for (const Edge &edge : getBlock(place).edges)
        use(edge.arguments);
      for (const Inst &inst : llvm::reverse(getInsts(place))) {
        define(inst.results);
        use(inst.operands);
      }
      define(getBlock(place).arguments);
      changed |= liveIn[place] |= live;
    }
  }
  for (auto [place, node] : llvm::enumerate(nodes)) {
    Span arguments = getBlock(place).arguments;
    for (uint32_t i = 0; i < arguments.count; ++i)
      node.live.push_back(arguments.first + i);
    for (ValueId value : liveIn[place])
      node.live.push_back(value);
  }
}

std::optional<Counting> Graph::findCounting(Place header) const {
  const Function &function = getFunction();
  const Block &block = getBlock(header);
  auto isInside = [&](BlockId id) {
    return places[id] >= header && places[id] < nodes[header].loopEnd;
  };
  ArrayRef<Inst> insts = getInsts(header);
  if (insts.size() != 2 || (insts[0].op != Op::Slt && insts[0].op != Op::Ult) ||
      insts[1].op != Op::Branch ||
      function.getOperands(insts[1].operands)[0] != insts[0].results.first ||
      !isInside(block.edges[0].target) || isInside(block.edges[1].target))
    return std::nullopt;
  ArrayRef<ValueId> compared = function.getOperands(insts[0].operands);
  uint32_t position = compared[0] - block.arguments.first;
  if (position >= block.arguments.count)
    return std::nullopt;

  // The loop is entered and left only at its header, and has one latch.
  Place latch = none;
  for (auto [place, node] : llvm::enumerate(nodes)) {
    for (BlockId next : getSuccessors(node.block)) {
      bool isBack = isInside(node.block) && places[next] == header;
      if (isBack ? std::exchange(latch, place) != none
                 : isInside(node.block) != isInside(next) && place != header &&
                       places[next] != header)
        return std::nullopt;
    }
  }
  if (getInsts(latch).back().op != Op::Jump)
    return std::nullopt;
  ValueId next =
      function.getOperands(getBlock(latch).edges[0].arguments)[position];
  if (function.values[next].origin != Value::Origin::Result)
    return std::nullopt;
  const Inst &add = function.insts[function.values[next].data];
  ArrayRef<ValueId> added = function.getOperands(add.operands);
  if (add.op != Op::Add || added[0] != compared[0])
    return std::nullopt;

  Counting counting{compared[0], compared[1], added[1], insts[0].op == Op::Slt};
  auto isConstant = [&](ValueId value) {
    return function.values[value].origin == Value::Origin::Constant;
  };
  auto isFixed = [&](ValueId value) {
    return isConstant(value) ||
           llvm::is_contained(
               llvm::drop_begin(nodes[header].live, block.arguments.count),
               value);
  };
  bool stepsByOne =
      isConstant(counting.step) && function.getConstant(counting.step).isOne();
  bool isChecked =
      (add.flags & (counting.isSigned ? NoSignedWrap : NoUnsignedWrap)) &&
      contains(latch, latch + 1, [&](const Inst &inst) {
        return inst.op == Op::Demand &&
               function.getOperands(inst.operands)[0] == next;
      });
  if (!isFixed(counting.upper) || !isFixed(counting.step) ||
      !(stepsByOne ? isChecked || !add.flags : isChecked) ||
      function.getType(next).width == 1)
    return std::nullopt;
  return counting;
}

bool Graph::contains(Place begin, Place end,
                     llvm::function_ref<bool(const Inst &)> matches) const {
  for (Place place = begin; place < end; ++place)
    if (llvm::any_of(getInsts(place), matches))
      return true;
  return false;
}

bool Graph::contains(Op op) const {
  return contains(0, nodes.size(),
                  [&](const Inst &inst) { return inst.op == op; });
}

bool Graph::isEvent(const Inst &inst) const {
  return inst.op == Op::External &&
         program->externals[inst.imm].effect >= External::Effect::Writes;
}

} // namespace lockstep::prover
