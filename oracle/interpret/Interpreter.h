// Runs a core program on concrete inputs.

#ifndef LOCKSTEP_ORACLE_INTERPRET_INTERPRETER_H
#define LOCKSTEP_ORACLE_INTERPRET_INTERPRETER_H

#include "oracle/interpret/Run.h"

#include <memory>

namespace lockstep {

/// Watches a run, block by block.
class Observer {
public:
  /// The values of the running function.
  class Frame {
  public:
    /// A scalar or an array; a buffer appears as its number.
    virtual core::Datum read(core::ValueId value) const = 0;
    /// The same for a scalar of at most 64 bits, without a copy.
    virtual core::Cell readCell(core::ValueId value) const = 0;
    /// The cells of a buffer, as an array of rank 1; empty if it is dead.
    virtual core::Datum readBuffer(core::ValueId buffer,
                                   core::Type element) const = 0;

  protected:
    ~Frame() = default;
  };

  virtual ~Observer() = default;
  /// Called just before the block's terminator, when every value of the block
  /// and of its dominators can be read.
  virtual void leaveBlock(unsigned function, core::BlockId block,
                          const Frame &frame) = 0;
};

class ExactSums;

/// The `Outcome::reason` that `RunOptions::branchOnPoison` does away with.
constexpr llvm::StringLiteral branchOnPoisonReason = "branch on poison";

struct RunOptions {
  /// About one step for each core op, and for each element copied.
  uint64_t steps = 100'000'000;
  /// Bit n answers the nth free choice. By default the input's seed does.
  std::optional<uint64_t> choices;
  /// Runs each parallel loop backwards.
  bool reverseParallel = false;
  /// Makes a branch on poison a free choice.
  bool branchOnPoison = false;
  /// If not zero, seeds a change of each inexact result within its tolerance.
  uint64_t perturbation = 0;
  /// Watches for a state that repeats, at some cost.
  bool detectEndless = false;
  /// Whether events overwrite the memory that they can reach.
  bool eventsWrite = true;
  /// Globals that exist, and are observed, even if the program never uses them.
  llvm::ArrayRef<core::Global> otherGlobals;
  /// Runs that share this give equal results for sums and products that are
  /// equal before rounding.
  ExactSums *exactSums = nullptr;
};

/// Holds one compiled program and the storage to run it; reuse it for speed.
class Interpreter {
public:
  Interpreter();
  ~Interpreter();

  /// The program and the observer must outlive the runs.
  void load(const core::Program &program, Observer *observer = nullptr);
  /// The input must fit the signature. The outcome lasts until the next run.
  const Outcome &run(const Input &input, const RunOptions &options = {});

private:
  struct State;
  std::unique_ptr<State> state;
};

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_INTERPRET_INTERPRETER_H
