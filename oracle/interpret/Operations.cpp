// The ops that have no opcode of their own.

#include "oracle/core/Evaluate.h"
#include "oracle/interpret/ExactSums.h"
#include "oracle/interpret/Machine.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/STLExtras.h"

#include <cmath>

using namespace lockstep::core;

namespace lockstep {

bool Machine::choose() {
  unsigned turn = outcome.choices++;
  if (options.choices)
    return *options.choices >> turn % 64 & 1;
  // One answer throughout, so that two programs mostly choose alike.
  return input->seed & 1;
}

/// Marks a result that the op does not fix, and perturbs it if the run asks.
void Machine::loosen(const Inst &inst, Type from, Type type,
                     llvm::ArrayRef<Cell> operands, Cell &result) {
  result.marks |= Inexact;
  double value = toDouble(type, result.bits);
  const llvm::fltSemantics &semantics = type.floatSemantics();
  // Another order of evaluation might not have left the normal range.
  if (inst.flags & (Reassoc | Contract | Reciprocal)) {
    bool underflows =
        std::abs(value) <
            std::ldexp(1, llvm::APFloat::semanticsMinExponent(semantics)) &&
        inst.op != Op::FAdd && inst.op != Op::FSub &&
        toDouble(type, operands[0].bits) != 0 &&
        (inst.op == Op::Math ||
         toDouble(type, operands[operands.size() > 1].bits) != 0);
    if (underflows || !std::isfinite(value))
      result.marks |= Arbitrary;
  }
  if (!options.perturbation || !std::isfinite(value))
    return;

  // Each widening may see its operand as it was before it was rounded.
  Type coarsest =
      inst.op == Op::FConvert && from.width < type.width ? from : type;
  int precision = llvm::APFloat::semanticsPrecision(coarsest.floatSemantics());
  double error = inst.op == Op::Math || (inst.flags & Approximate)
                     ? std::ldexp(std::abs(value) + 1, -precision / 2)
                     : std::ldexp(std::abs(value), 2 - precision);
  // Zero is a discontinuity of its own, which the limits would step over.
  if (options.perturbation == 3 && std::abs(value) <= error) {
    result.bits = fromDouble(type, std::copysign(0.0, value));
    return;
  }
  // The first two perturbations push every result the same way.
  bool up =
      options.perturbation <= 2 ? options.perturbation == 1 : noise.oneIn(2);
  result.bits = fromDouble(type, up ? value + error : value - error);
}

void Machine::evaluateScalar(Frame &frame, const Inst &inst) {
  constexpr unsigned cost = 8;
  Type from = frame.operandType(inst, 0), to = frame.resultType(inst);
  steps += cost + std::max(from.width, to.width) / 8;
  llvm::SmallVector<Cell, 3> operands;
  llvm::SmallVector<llvm::APInt, 3> bits;
  uint32_t marks = 0;
  for (unsigned i = 0; i < inst.operands.count; ++i) {
    operands.push_back(frame.operand(inst, i));
    bits.push_back(heap.getBits(frame.operandType(inst, i), operands.back()));
    marks |= operands.back().marks;
  }
  Cell &result = frame.result(inst);
  result = {0, marks};
  if (marks & Poison)
    return;
  if (options.exactSums && ExactSums::handles(inst.op))
    return options.exactSums->evaluate(inst.op, to, operands, result);

  std::optional<llvm::APInt> value =
      evaluate(inst.op, inst.flags, inst.imm, from, to, bits);
  if (!value) {
    result.marks |= Poison;
    return;
  }
  result = heap.makeCell(*value, marks);
  bool readsBits =
      inst.op == Op::CopySign || (inst.op == Op::Bitcast && from.isFloat());
  if (readsBits && std::isnan(toDouble(from, operands.back().bits)))
    result.marks |= Arbitrary;
  if (inst.op == Op::Math || (inst.flags && to.isFloat() && from.isFloat()))
    loosen(inst, from, to, operands, result);
}

void Machine::getOperands(const Frame &frame, const Inst &inst,
                          Values &values) {
  values.clear();
  for (unsigned i = 0; i < inst.operands.count; ++i) {
    values.push_back(frame.operand(inst, i));
    if (frame.operandType(inst, i).isArray())
      ++heap.getArray(values.back().bits).references;
  }
}

void Machine::setResults(Frame &frame, Span results, Values &values) {
  for (auto [i, value] : llvm::enumerate(values)) {
    Cell &result = frame.registers[results.first + i];
    if (frame.bytecode->function->getType(results.first + i).isArray())
      heap.assign(result, 0);
    result = value;
  }
}

bool Machine::insert(Frame &frame, const Inst &inst) {
  uint64_t source = frame.operand(inst, 0).bits, position = 0;
  bool inBounds = true;
  for (auto [d, size] : llvm::enumerate(heap.getArray(source).sizes)) {
    Cell index = frame.operand(inst, d + 2);
    outcome.steering |= index.marks;
    if (index.marks & Poison)
      return undefined("index is poison", inst);
    inBounds &= index.bits < static_cast<uint64_t>(size);
    position = position * size + index.bits;
  }
  if (!reserve(heap.getArray(source).cells.size(), &inst))
    return false;
  uint32_t copy = heap.makeArray(heap.getArray(source).sizes);
  std::vector<Cell> &cells = heap.getArray(copy).cells;
  cells = heap.getArray(source).cells;
  if (inBounds)
    cells[position] = frame.operand(inst, 1);
  heap.assign(frame.result(inst), copy);
  return true;
}

bool Machine::beginElements(Frame &frame, const Block &owner) {
  const Function &function = *frame.bytecode->function;
  const Inst &inst = function.getInsts(owner).back();
  Sizes sizes;
  for (unsigned d = 0; d < inst.operands.count; ++d) {
    Cell size = frame.operand(inst, d);
    sizes.push_back(llvm::SignExtend64(size.bits, program->index.width));
    outcome.steering |= size.marks;
    if ((size.marks & Poison) || sizes.back() < 0)
      return undefined("size is negative or poison", inst);
    frame.registers[function.blocks[owner.edges[0].target].arguments.first +
                    d] = {};
  }
  // An empty array is as large as the loops that a lowering puts around it.
  Sizes extents = sizes;
  llvm::replace(extents, 0, 1);
  if (countElements(extents) > maxElements)
    return reserve(maxElements + 1, &inst);
  Span arrays = function.blocks[owner.edges[1].target].arguments;
  for (uint32_t i = 0; i < arrays.count; ++i) {
    if (!reserve(countElements(sizes), &inst))
      return false;
    heap.assign(frame.registers[arrays.first + i], heap.makeArray(sizes));
  }
  return true;
}

bool Machine::executeOther(Frame &frame, const Inst &inst) {
  if (isIntegerOp(inst.op) || isFloatOp(inst.op)) {
    evaluateScalar(frame, inst);
    return true;
  }
  Cell first = inst.operands.count ? frame.operand(inst, 0) : Cell();
  switch (inst.op) {
  case Op::Select:
    outcome.steering |= first.marks;
    if (first.marks & Poison)
      return undefined(branchOnPoisonReason, inst);
    heap.assign(frame.result(inst),
                frame.operand(inst, first.bits ? 1 : 2).bits);
    return true;
  case Op::Choose:
    if (first.bits && !(first.marks & Poison))
      first = {choose(), first.marks | Chosen};
    frame.result(inst) = first;
    return true;
  case Op::Assume:
    if (!first.bits && !(first.marks & Poison))
      outcome.broken |= inst.imm;
    return true;
  case Op::Literal: {
    const Datum &literal = program->literals[inst.imm];
    if (frame.result(inst).bits)
      return true;
    if (!reserve(literal.cells.size(), &inst))
      return false;
    Values array;
    importArray(literal, literal.sizes, array);
    setResults(frame, inst.results, array);
    return true;
  }
  case Op::Dim:
    frame.result(inst) = {
        static_cast<uint64_t>(heap.getArray(first.bits).sizes[inst.imm])};
    return true;
  case Op::Insert:
    return insert(frame, inst);
  case Op::Alloc:
    return allocate(frame, inst);
  case Op::Free:
    return free(first, inst);
  case Op::Seal:
    heap.getBuffer(first.bits).sealed = true;
    return true;
  case Op::Global:
    frame.result(inst) = {globalBuffers[inst.imm]};
    return true;
  case Op::Address:
    // Spread out, and aligned for any use.
    frame.result(inst) = {first.bits << (program->index.width / 2),
                          first.marks | Arbitrary};
    return true;
  case Op::Advance:
    return advance(frame, inst);
  case Op::ScopeBegin:
    scopes.push_back(stackBuffers.size());
    return true;
  case Op::ScopeEnd:
    releaseStack(scopes.back());
    scopes.pop_back();
    return true;
  case Op::ParallelBegin:
    ++clock;
    parallelLoops.push_back({clock, clock});
    return true;
  case Op::ParallelIndex:
    startIteration(frame, inst);
    return true;
  case Op::ParallelEnd:
    parallelLoops.pop_back();
    return true;
  case Op::Call: {
    Values values;
    getOperands(frame, inst, values);
    if (!call(inst.imm, values))
      return false;
    setResults(frame, inst.results, values);
    return true;
  }
  case Op::External:
    return runExternal(frame, inst);
  case Op::Abort:
    return stop(Status::Aborted, "an assertion failed", &inst);
  case Op::GiveUp:
    return stop(Status::Unsupported, inst.reason, &inst);
  default:
    llvm_unreachable("the op has an opcode of its own");
  }
}

} // namespace lockstep
