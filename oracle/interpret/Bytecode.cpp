// Compiles a core function to bytecode.

#include "oracle/interpret/Bytecode.h"

#include "llvm/ADT/STLExtras.h"

using namespace lockstep::core;

namespace lockstep {
namespace {

class Compiler {
public:
  Compiler(const Function &function, Bytecode &out)
      : function(function), out(out) {}
  void compile(bool observed);

private:
  Opcode choose(const Inst &inst) const;
  void emitInst(const Inst &inst);
  void emitTerminator(const Block &block, const Inst &inst);
  void emitFoldTest(const Block &owner, const Inst &fold, uint32_t cost);
  void emitMoves(llvm::ArrayRef<ValueId> from, ValueId firstTo);
  void emitMove(Type type, uint32_t from, uint32_t to);
  /// Emits the edge's moves and jump, and returns where they start.
  uint32_t emitEdge(const Edge &edge, const Inst &inst, uint32_t cost);
  uint32_t addRegister(bool holdsArray);
  Code &emit(Opcode opcode, const Inst *inst = nullptr) {
    Code &code = out.code.emplace_back();
    code.opcode = opcode;
    code.inst = inst;
    return code;
  }
  /// A jump's target is a block so marked until all blocks have been placed.
  static constexpr uint32_t blockTag = 1u << 31;

  const Function &function;
  Bytecode &out;
  /// For each block that ends in a Generate, the register that counts elements.
  llvm::SmallDenseMap<BlockId, uint32_t> positions;
};

} // namespace

static Opcode offset(Opcode first, unsigned distance) {
  return static_cast<Opcode>(static_cast<unsigned>(first) + distance);
}

/// The common cases have an opcode of their own; `Other` serves all the rest.
Opcode Compiler::choose(const Inst &inst) const {
  if (inst.operands.count == 0)
    return Opcode::Other;
  Type from = function.getType(function.operands[inst.operands.first]);
  Type to = inst.results.count ? function.getType(inst.results.first) : from;
  if (isIntegerOp(inst.op) && (from.isWide() || to.isWide()))
    return Opcode::Other;
  auto number = static_cast<unsigned>(inst.op);
  if (inst.op <= Op::Sle) {
    static_assert(static_cast<int>(Op::Sle) == static_cast<int>(Opcode::Sle));
    bool checked = inst.flags && inst.op <= Op::Mul;
    return offset(checked ? Opcode::AddChecked : Opcode::Add, number);
  }
  switch (inst.op) {
  case Op::FAdd:
  case Op::FSub:
  case Op::FMul:
  case Op::FDiv:
  case Op::FCmp:
    if (inst.flags || from.width < 32)
      return Opcode::Other;
    return offset(
        from.width == 32 ? Opcode::AddF32 : Opcode::AddF64,
        inst.op == Op::FCmp ? 4 : number - static_cast<unsigned>(Op::FAdd));
  case Op::ZExt:
  case Op::Trunc:
    return Opcode::Resize;
  case Op::SExt:
    return Opcode::SExt;
  case Op::Select:
    return to.isArray() ? Opcode::Other : Opcode::Select;
  case Op::PoisonIf:
    return Opcode::PoisonIf;
  case Op::Require:
    return Opcode::Require;
  case Op::Demand:
    return Opcode::Demand;
  case Op::Extract:
    return Opcode::Extract;
  case Op::Load:
    return Opcode::Load;
  case Op::Store:
    return Opcode::Store;
  default:
    return Opcode::Other;
  }
}

void Compiler::emitInst(const Inst &inst) {
  Code &code = emit(choose(inst), &inst);
  if (code.opcode == Opcode::Other)
    return;
  llvm::ArrayRef<ValueId> operands = function.getOperands(inst.operands);
  code.flags = inst.op == Op::FCmp ? inst.imm : inst.flags;
  code.result = inst.results.first;
  code.a = operands[0];
  code.b = operands[operands.size() > 1];
  code.c = operands.back();
  code.spare = 64 - function.getType(code.a).width;
  code.resultSpare =
      64 - function.getType(inst.results.count ? code.result : code.c).width;
}

uint32_t Compiler::addRegister(bool holdsArray) {
  if (holdsArray)
    out.arrayRegisters.push_back(out.registers.size());
  out.registers.emplace_back();
  return out.registers.size() - 1;
}

void Compiler::emitMove(Type type, uint32_t from, uint32_t to) {
  if (from == to)
    return;
  Code &code = emit(type.isArray() ? Opcode::MoveArray : Opcode::Move);
  code.a = from;
  code.result = to;
}

/// The moves happen at once, so a source that an earlier move would overwrite
/// is saved first.
void Compiler::emitMoves(llvm::ArrayRef<ValueId> from, ValueId firstTo) {
  llvm::SmallVector<uint32_t, 16> sources(from);
  for (auto [i, source] : llvm::enumerate(sources)) {
    if (source < firstTo || source >= firstTo + i)
      continue;
    Type type = function.getType(source);
    uint32_t saved = addRegister(type.isArray());
    emitMove(type, source, saved);
    source = saved;
  }
  for (auto [i, source] : llvm::enumerate(sources))
    emitMove(function.getType(firstTo + i), source, firstTo + i);
}

uint32_t Compiler::emitEdge(const Edge &edge, const Inst &inst, uint32_t cost) {
  uint32_t start = out.code.size();
  emitMoves(function.getOperands(edge.arguments),
            function.blocks[edge.target].arguments.first);
  Code &jump = emit(Opcode::Jump, &inst);
  jump.b = blockTag | edge.target;
  jump.cost = cost;
  return start;
}

void Compiler::emitFoldTest(const Block &owner, const Inst &fold,
                            uint32_t cost) {
  Span state = function.blocks[owner.edges[0].target].arguments;
  Code &test = emit(Opcode::BranchIfLess, &fold);
  test.a = state.first;
  test.result = function.operands[fold.operands.first];
  test.spare = 64 - function.getType(test.a).width;
  test.b = blockTag | owner.edges[0].target;
  test.c = out.code.size();
  test.cost = cost;
  for (uint32_t i = 1; i < state.count; ++i)
    emitMove(function.getType(state.first + i), state.first + i,
             function.blocks[owner.edges[1].target].arguments.first + i - 1);
  emitEdge(owner.edges[1], fold, 0);
}

void Compiler::emitTerminator(const Block &block, const Inst &inst) {
  uint32_t cost = block.insts.count;
  llvm::ArrayRef<ValueId> operands = function.getOperands(inst.operands);
  switch (inst.op) {
  case Op::Jump:
    emitEdge(block.edges[0], inst, cost);
    return;
  case Op::Branch: {
    size_t at = out.code.size();
    emit(Opcode::Branch, &inst).a = operands[0];
    uint32_t targets[2];
    for (auto [target, edge] : llvm::zip(targets, block.edges))
      target = edge.arguments.count ? emitEdge(edge, inst, 0)
                                    : blockTag | edge.target;
    out.code[at].b = targets[0];
    out.code[at].c = targets[1];
    out.code[at].cost = cost;
    return;
  }
  case Op::Return:
    emit(Opcode::Return, &inst).cost = cost;
    return;
  case Op::Generate:
  case Op::Fold:
  case Op::Yield:
    break;
  default:
    emit(Opcode::Other, &inst);
    return;
  }

  bool isYield = inst.op == Op::Yield;
  BlockId ownerId = isYield ? inst.imm : &block - function.blocks.data();
  const Block &owner = function.blocks[ownerId];
  const Inst &opener = function.getInsts(owner).back();
  ValueId firstArgument =
      function.blocks[owner.edges[0].target].arguments.first;
  if (opener.op == Op::Fold) {
    emitMoves(operands.drop_front(!isYield), firstArgument + 1);
    emit(isYield ? Opcode::Increment : Opcode::Reset).result = firstArgument;
    emitFoldTest(owner, opener, cost);
    return;
  }
  auto [position, isNew] = positions.try_emplace(ownerId);
  if (isNew)
    position->second = addRegister(false);
  Code &code =
      emit(isYield ? Opcode::NextElement : Opcode::BeginElements, &inst);
  code.result = position->second;
  code.a = ownerId;
  code.b = blockTag | owner.edges[0].target;
  code.c = blockTag | owner.edges[1].target;
  code.cost = cost;
}

void Compiler::compile(bool observed) {
  out.registers.resize(function.values.size());
  for (auto [id, value] : llvm::enumerate(function.values)) {
    bool isConstant = value.origin == Value::Origin::Constant;
    out.registers[id] = {isConstant ? value.data : 0,
                         value.origin == Value::Origin::Poison ? Poison : 0u};
    if (value.type.isArray())
      out.arrayRegisters.push_back(id);
    else if (isConstant && value.type.isWide())
      out.wideConstants.push_back(id);
  }

  for (auto [id, block] : llvm::enumerate(function.blocks)) {
    out.starts.push_back(out.code.size());
    llvm::ArrayRef<Inst> insts = function.getInsts(block);
    if (insts.empty())
      continue;
    for (const Inst &inst : insts.drop_back())
      emitInst(inst);
    if (observed)
      emit(Opcode::Observe).a = id;
    emitTerminator(block, insts.back());
  }

  for (Code &code : out.code)
    if (code.opcode >= Opcode::Jump && code.opcode <= Opcode::NextElement)
      for (uint32_t *target : {&code.b, &code.c})
        if (*target & blockTag)
          *target = out.starts[*target & ~blockTag];
}

void Bytecode::compile(const Function &source, bool observed) {
  function = &source;
  code.clear();
  wideConstants.clear();
  arrayRegisters.clear();
  starts.clear();
  Compiler(source, *this).compile(observed);
}

} // namespace lockstep
