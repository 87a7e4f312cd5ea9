// The interpreter's state. Its methods are spread over files by their job.

#ifndef LOCKSTEP_ORACLE_INTERPRET_MACHINE_H
#define LOCKSTEP_ORACLE_INTERPRET_MACHINE_H

#include "oracle/core/Random.h"
#include "oracle/interpret/Bytecode.h"
#include "oracle/interpret/Heap.h"
#include "oracle/interpret/Interpreter.h"
#include "oracle/interpret/Layout.h"

#include <deque>

namespace lockstep {

/// A method that returns false has stopped the run, and said why in the
/// outcome.
class Machine {
public:
  void load(const core::Program &program, Observer *observer);
  const Outcome &run(const Input &input, const RunOptions &options);

private:
  using Cell = core::Cell;
  using Status = Outcome::Status;
  /// The core values of a list of ports. Each array in one is a reference.
  using Values = llvm::SmallVector<Cell, 16>;

  /// A running function.
  struct Frame final : Observer::Frame {
    Machine *machine = nullptr;
    const Bytecode *bytecode = nullptr;
    std::vector<Cell> registers;
    /// Differs between any two calls.
    uint64_t serial = 0;

    Cell operand(const core::Inst &inst, unsigned i) const {
      return registers[bytecode->function->operands[inst.operands.first + i]];
    }
    core::Type operandType(const core::Inst &inst, unsigned i) const {
      const core::Function &function = *bytecode->function;
      return function.getType(function.operands[inst.operands.first + i]);
    }
    core::Type resultType(const core::Inst &inst) const {
      return bytecode->function->getType(inst.results.first);
    }
    Cell &result(const core::Inst &inst) {
      return registers[inst.results.first];
    }

    core::Datum read(core::ValueId value) const override;
    Cell readCell(core::ValueId value) const override {
      return registers[value];
    }
    core::Datum readBuffer(core::ValueId buffer,
                           core::Type element) const override;
  };

  /// Memory that events can reach.
  struct Exposed {
    enum class Origin : uint8_t { Argument, Global, Event };
    Origin origin;
    std::string name;
    uint32_t buffer;
    core::Type element;
    Layout layout;
  };

  // Execute.cpp: the dispatch loop.
  bool execute(Frame &frame, Values &results);

  // Interpreter.cpp: calls, and the ways a run ends.
  /// Takes over the references in `values`, and replaces them with the results.
  bool call(unsigned function, Values &values);
  bool stop(Status status, llvm::StringRef reason, const core::Inst *inst);
  bool undefined(llvm::StringRef reason, const core::Inst &inst) {
    return stop(Status::Undefined, reason, &inst);
  }
  bool failRequirement(const Frame &frame, const core::Inst &inst);
  /// Called at a jump once `steps` has passed `checkpoint`.
  bool reachCheckpoint(const Frame &frame, const Code &code);
  bool repeatsState(const Frame &frame, const Code &code);

  // Operations.cpp: the ops that have no opcode of their own.
  bool executeOther(Frame &frame, const core::Inst &inst);
  void evaluateScalar(Frame &frame, const core::Inst &inst);
  void loosen(const core::Inst &inst, core::Type from, core::Type type,
              llvm::ArrayRef<Cell> operands, Cell &result);
  bool choose();
  void getOperands(const Frame &frame, const core::Inst &inst, Values &values);
  void setResults(Frame &frame, core::Span results, Values &values);
  bool insert(Frame &frame, const core::Inst &inst);
  bool beginElements(Frame &frame, const core::Block &owner);

  // Memory.cpp: allocation, unusual accesses and races.
  bool reserve(int64_t cells, const core::Inst *inst);
  bool allocate(Frame &frame, const core::Inst &inst);
  bool free(Cell buffer, const core::Inst &inst);
  void releaseStack(size_t height);
  /// A load into `value`, or a store from it.
  bool access(Frame &frame, const core::Inst &inst, Cell &value);
  bool advance(Frame &frame, const core::Inst &inst);
  llvm::MutableArrayRef<Cell> locate(uint64_t handle, core::Type type,
                                     uint64_t index);
  Cell readCell(uint64_t handle, core::Type type, uint64_t index);
  void writeCell(uint64_t handle, core::Type type, uint64_t index, Cell value);
  bool races(Accesses &accesses, const core::Inst &inst);
  void startIteration(Frame &frame, const core::Inst &inst);

  // Boundary.cpp: between data and the values of ports.
  bool importGlobals();
  bool importGlobal(const core::Global &global);
  bool importArguments(Values &values);
  void importArray(const core::Datum &datum, llvm::ArrayRef<int64_t> sizes,
                   Values &values);
  void importSizes(llvm::ArrayRef<int64_t> sizes, bool asArray, Values &values);
  /// Of a scalar or an array.
  void importDatum(const core::Port &port, const core::Datum &datum,
                   Values &values);
  void importView(const core::Port &port, uint32_t buffer, const Layout &layout,
                  Values &values);
  void fill(uint32_t buffer, const Layout &layout, const core::Datum &datum);
  core::Sizes exportSizes(llvm::ArrayRef<Cell> cells);
  Layout getLayout(const core::Port &port, llvm::ArrayRef<Cell> values);
  core::Sizes getSizes(const core::Port &port, llvm::ArrayRef<Cell> values);
  void exportDatum(const core::Port &port, llvm::ArrayRef<Cell> values,
                   core::Datum &datum);
  void exportView(uint64_t buffer, core::Type element, const Layout &layout,
                  core::Datum &datum);
  Snapshot takeSnapshot(const Exposed &memory);
  bool exportOutcome(llvm::ArrayRef<Cell> results);

  // Externals.cpp: events and unknown functions.
  bool runExternal(Frame &frame, const core::Inst &inst);
  void recordEvent(const core::Inst &inst, llvm::ArrayRef<Cell> operands,
                   uint64_t seed, uint32_t marks);
  uint64_t hashOperands(const core::External &external,
                        llvm::ArrayRef<Cell> operands, uint32_t &marks);
  void expose(uint64_t buffer, core::Type element, Layout layout,
              std::string name);
  bool answer(const core::Inst &inst, const core::Port &port, uint64_t seed,
              uint32_t marks, Values &values);

  const core::Program *program = nullptr;
  Observer *observer = nullptr;
  std::vector<Bytecode> functions;
  const Input *input = nullptr;
  RunOptions options;
  Outcome outcome;
  Heap heap;
  uint64_t steps = 0;
  uint64_t checkpoint = 0;
  core::Random noise;

  std::deque<Frame> frames;
  unsigned depth = 0;
  uint64_t calls = 0;
  std::vector<uint32_t> stackBuffers;
  /// The height of `stackBuffers` at each open scope.
  std::vector<size_t> scopes;
  std::vector<uint32_t> globalBuffers;
  std::vector<Exposed> exposed;
  /// The buffers that unknown functions gave, by the hash of their operands.
  std::map<uint64_t, uint32_t> answeredBuffers;

  /// The times at which a running parallel loop, and its iteration, began.
  struct ParallelLoop {
    uint32_t start, iteration;
  };
  std::vector<ParallelLoop> parallelLoops;
  uint32_t clock = 0;

  /// A past state, for Brent's cycle detection.
  struct {
    const Code *code = nullptr;
    unsigned depth = 0;
    uint64_t serial = 0, heapHash = 0, renewAt = 0;
    size_t happenings = 0;
    std::vector<Cell> registers;
  } past;
};

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_INTERPRET_MACHINE_H
