// Starts and ends a run, and calls functions.

#include "oracle/interpret/Machine.h"

#include "llvm/ADT/STLExtras.h"

using namespace lockstep::core;

namespace lockstep {

struct Interpreter::State : Machine {};

Interpreter::Interpreter() : state(std::make_unique<State>()) {}
Interpreter::~Interpreter() = default;

void Interpreter::load(const Program &program, Observer *observer) {
  state->load(program, observer);
}

const Outcome &Interpreter::run(const Input &input, const RunOptions &options) {
  return state->run(input, options);
}

void Machine::load(const Program &newProgram, Observer *newObserver) {
  program = &newProgram;
  observer = newObserver;
  if (functions.size() < program->functions.size())
    functions.resize(program->functions.size());
  for (auto [function, bytecode] : llvm::zip(program->functions, functions))
    bytecode.compile(function, observer != nullptr);
}

const Outcome &Machine::run(const Input &newInput,
                            const RunOptions &newOptions) {
  input = &newInput;
  options = newOptions;
  checkpoint = options.detectEndless ? 0 : options.steps;
  noise = Random(options.perturbation);
  steps = depth = clock = 0;
  past.code = nullptr;
  past.renewAt = 0;
  heap.reset();
  stackBuffers.clear();
  scopes.clear();
  globalBuffers.clear();
  exposed.clear();
  answeredBuffers.clear();
  parallelLoops.clear();
  outcome.status = Status::Returned;
  outcome.reason = {};
  outcome.site = {};
  outcome.stoppedAt = nullptr;
  outcome.memory.clear();
  outcome.events.clear();
  outcome.broken = outcome.steering = outcome.choices = 0;
  outcome.unordered = false;
  outcome.failedBound.reset();

  Values values;
  if (!importArguments(values) || !importGlobals() || !call(0, values) ||
      !exportOutcome(values))
    outcome.results.clear();
  outcome.steps = steps;
  return outcome;
}

bool Machine::stop(Status status, llvm::StringRef reason, const Inst *inst) {
  outcome.status = status;
  outcome.reason = reason;
  outcome.stoppedAt = inst;
  if (inst)
    outcome.site = program->sites[inst->site];
  return false;
}

bool Machine::call(unsigned function, Values &values) {
  constexpr unsigned maxDepth = 2000;
  if (depth == maxDepth || steps > options.steps)
    return stop(Status::Timeout, "the step budget was spent", nullptr);
  if (depth == frames.size())
    frames.emplace_back().machine = this;
  Frame &frame = frames[depth++];
  const Bytecode &bytecode = functions[function];
  frame.bytecode = &bytecode;
  frame.serial = ++calls;
  frame.registers = bytecode.registers;
  steps += frame.registers.size() / 16;
  for (uint32_t id : bytecode.wideConstants)
    frame.registers[id].bits = heap.intern(bytecode.function->getConstant(id));
  llvm::copy(values, frame.registers.begin() +
                         bytecode.function->blocks[0].arguments.first);

  size_t stackHeight = stackBuffers.size();
  if (!execute(frame, values))
    return false;
  for (uint32_t id : bytecode.arrayRegisters)
    heap.assign(frame.registers[id], 0);
  releaseStack(stackHeight);
  --depth;
  return true;
}

bool Machine::failRequirement(const Frame &frame, const Inst &inst) {
  const Function &function = *frame.bytecode->function;
  const Value &condition =
      function.values[function.operands[inst.operands.first]];
  if (condition.origin == Value::Origin::Result &&
      !(frame.operand(inst, 0).marks & Poison)) {
    const Inst &test = function.insts[condition.data];
    if (test.op >= Op::Eq && test.op <= Op::Sle &&
        !frame.operandType(test, 0).isWide()) {
      unsigned width = frame.operandType(test, 0).width;
      outcome.failedBound = {
          test.op, llvm::SignExtend64(frame.operand(test, 0).bits, width),
          llvm::SignExtend64(frame.operand(test, 1).bits, width)};
    }
  }
  return undefined(inst.reason, inst);
}

bool Machine::reachCheckpoint(const Frame &frame, const Code &code) {
  if (steps > options.steps)
    return stop(Status::Timeout, "the step budget was spent", code.inst);
  if (repeatsState(frame, code))
    return stop(Status::Endless, "a loop repeats its state", code.inst);
  return true;
}

/// Callers' registers cannot change while a call lasts, so a state is one
/// frame and the heap. Events and choices answer differently as time goes on.
bool Machine::repeatsState(const Frame &frame, const Code &code) {
  size_t happenings = outcome.events.size() + outcome.choices;
  auto hashHeap = [&] {
    steps += heap.getLiveCells();
    return heap.hash();
  };
  if (past.code == &code && past.serial == frame.serial &&
      past.happenings == happenings && past.registers == frame.registers &&
      past.heapHash == hashHeap())
    return true;
  bool isDue = steps >= past.renewAt;
  if (!isDue && depth >= past.depth)
    return false;
  past.code = &code;
  past.depth = depth;
  past.serial = frame.serial;
  past.happenings = happenings;
  past.registers = frame.registers;
  past.heapHash = hashHeap();
  if (isDue)
    past.renewAt = 2 * steps + 64;
  return false;
}

} // namespace lockstep
