// Replaces calls by the bodies of their callees.

#include "oracle/prove/encode/Graph.h"

#include "llvm/ADT/STLExtras.h"

using namespace lockstep::core;

namespace lockstep::prover {
namespace {

class Inliner {
public:
  Inliner(const Program &program, Function &out) : program(program), out(out) {}
  /// Copies a function and gives its entry. It returns to `next`, if any.
  BlockId copy(unsigned number, BlockId next);
  void setOrigins();

private:
  static constexpr size_t mostInsts = 100'000, mostDepth = 64;
  static constexpr int mostRecursion = 4;

  struct Call {
    unsigned callee;
    BlockId from, next;
  };

  void append(BlockId block, const Inst &inst) {
    Span &insts = out.blocks[block].insts;
    if (!insts.count++)
      insts.first = out.insts.size();
    out.insts.push_back(inst);
  }
  ValueId copyValues(const Function &function);
  void expand(const Call &call);

  const Program &program;
  Function &out;
  llvm::SmallVector<unsigned> active;
};

} // namespace

ValueId Inliner::copyValues(const Function &function) {
  ValueId first = out.values.size();
  for (Value value : function.values) {
    if (value.origin == Value::Origin::Constant && value.type.isWide())
      value.data += out.wideConstants.size();
    out.values.push_back(value);
  }
  llvm::append_range(out.wideConstants, function.wideConstants);
  for (const auto &[value, name] : function.valueNames)
    out.valueNames[first + value] = name;
  for (ValueId operand : function.operands)
    out.operands.push_back(first + operand);
  return first;
}

void Inliner::expand(const Call &call) {
  if (llvm::count(active, call.callee) < mostRecursion &&
      active.size() < mostDepth && out.insts.size() < mostInsts) {
    BlockId entry = copy(call.callee, call.next);
    out.blocks[call.from].edges[0].target = entry;
    return;
  }
  Block &block = out.blocks[call.from];
  Inst &last = out.insts[block.insts.first + block.insts.count - 1];
  last.op = Op::GiveUp;
  last.reason = "calls are recursive, or too many to inline";
  block.edges[0] = {};
}

BlockId Inliner::copy(unsigned number, BlockId next) {
  const Function &function = program.functions[number];
  uint32_t firstOperand = out.operands.size(), firstBlock = out.blocks.size();
  ValueId firstValue = copyValues(function);
  auto move = [](Span span, uint32_t by) {
    return Span{span.first + by, span.count};
  };
  out.blocks.resize(firstBlock + function.blocks.size());

  llvm::SmallVector<Call> calls;
  // A call splits its block, and a Yield must name the last part.
  std::vector<BlockId> lastParts;
  size_t firstInst = out.insts.size();
  for (auto [index, block] : llvm::enumerate(function.blocks)) {
    BlockId current = firstBlock + index;
    out.blocks[current].arguments = move(block.arguments, firstValue);
    out.blocks[current].site = block.site;
    for (Inst inst : function.getInsts(block)) {
      inst.operands = move(inst.operands, firstOperand);
      inst.results = move(inst.results, firstValue);
      if (inst.op == Op::Call) {
        BlockId rest = out.blocks.size();
        out.blocks.emplace_back().arguments = inst.results;
        out.blocks[current].edges[0].arguments = inst.operands;
        append(current, {.op = Op::ScopeBegin});
        append(current, {.op = Op::Jump, .site = inst.site});
        calls.push_back({inst.imm, std::exchange(current, rest), rest});
        append(current, {.op = Op::ScopeEnd});
      } else if (inst.op == Op::Return && next != none) {
        out.blocks[current].edges[0] = {next, inst.operands};
        append(current, {.op = Op::Jump, .site = inst.site});
      } else {
        append(current, inst);
      }
    }
    for (auto [edge, copied] :
         llvm::zip(block.edges, out.blocks[current].edges))
      if (edge.target != none)
        copied = {firstBlock + edge.target, move(edge.arguments, firstOperand)};
    lastParts.push_back(current);
  }
  for (Inst &inst : llvm::drop_begin(out.insts, firstInst))
    if (inst.op == Op::Yield)
      inst.imm = lastParts[inst.imm];

  active.push_back(number);
  for (const Call &call : calls)
    expand(call);
  active.pop_back();
  return firstBlock;
}

void Inliner::setOrigins() {
  auto set = [&](Span span, Value::Origin origin, uint64_t data) {
    for (Value &value :
         llvm::MutableArrayRef(out.values).slice(span.first, span.count))
      value = {value.type, origin, data};
  };
  for (auto [index, inst] : llvm::enumerate(out.insts))
    set(inst.results, Value::Origin::Result, index);
  for (auto [index, block] : llvm::enumerate(out.blocks))
    set(block.arguments, Value::Origin::Argument, index);
}

Program inlineCalls(const Program &program) {
  Function flat;
  Inliner inliner(program, flat);
  inliner.copy(0, none);
  inliner.setOrigins();
  Program result = program;
  result.functions = {std::move(flat)};
  return result;
}

} // namespace lockstep::prover
