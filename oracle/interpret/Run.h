// What goes into a run of a program, and what comes out.

#ifndef LOCKSTEP_ORACLE_INTERPRET_RUN_H
#define LOCKSTEP_ORACLE_INTERPRET_RUN_H

#include "oracle/core/Program.h"
#include "oracle/core/Verdict.h"

#include <map>

namespace lockstep {

/// Where the elements of a buffer argument lie.
struct Placement {
  /// Arguments with the same number share an allocation.
  unsigned storage = 0;
  int64_t offset = 0;
  core::Sizes strides;
};

struct Argument {
  core::Datum value;
  /// Without one, a buffer has an allocation of its own and the tightest layout
  /// that its type allows. Where arguments overlap, the later one's value wins.
  std::optional<Placement> placement;
};

/// All that a run depends on.
struct Input {
  /// One for each port of the signature.
  std::vector<Argument> arguments;
  /// By name. A global that is not here has its initial value.
  std::map<std::string, core::Datum> globals;
  /// Decides what externals answer, and which allowed value is chosen.
  uint64_t seed = 0;
};

/// Memory that the world outside can see.
struct Snapshot {
  /// Such as `argument 1` or `@table`; the same in both programs.
  std::string name;
  core::Datum contents;
  bool freed = false;
};

struct Event {
  /// In `Program::externals`.
  unsigned external = 0;
  core::Site site;
  /// A buffer appears as its contents.
  std::vector<core::Datum> operands;
  std::vector<Snapshot> memory;
  /// Of the first operand, if it is a buffer. It is printed, never compared.
  std::optional<Placement> placement;
};

struct Outcome {
  enum class Status : uint8_t {
    Returned,
    /// An assertion failed.
    Aborted,
    Undefined,
    /// The step budget was spent.
    Timeout,
    /// A state repeated, so the run never ends.
    Endless,
    /// The run passed a limit, or reached something that has no semantics.
    Unsupported,
  };

  Status status = Status::Returned;
  /// Why and where it stopped, unless it returned.
  llvm::StringRef reason;
  core::Site site;
  /// Lasts as long as the program is unchanged.
  const core::Inst *stoppedAt = nullptr;
  /// One for each port. A buffer appears as its contents, poison if it is dead.
  std::vector<core::Datum> results;
  /// The final contents of arguments and globals.
  std::vector<Snapshot> memory;
  std::vector<Event> events;
  uint64_t steps = 0;
  /// The assumptions that this run broke.
  Assumptions broken = 0;
  /// The `core::Mark`s of the values that steered it: branches and addresses.
  uint32_t steering = 0;
  /// How many free choices it made.
  unsigned choices = 0;
  /// Whether a parallel loop ran more than one iteration.
  bool unordered = false;

  /// A comparison that had to hold, and did not: why a run was undefined.
  struct Bound {
    core::Op relation;
    int64_t lhs, rhs;
  };
  std::optional<Bound> failedBound;

  bool isDefined() const { return status <= Status::Aborted; }
};

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_INTERPRET_RUN_H
