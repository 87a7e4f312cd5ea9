// Rules on one input: whether the target did something that the source cannot.

#ifndef LOCKSTEP_ORACLE_INTERPRET_REFEREE_H
#define LOCKSTEP_ORACLE_INTERPRET_REFEREE_H

#include "oracle/interpret/Difference.h"
#include "oracle/interpret/Interpreter.h"

namespace lockstep {

struct Ruling {
  enum class Kind : uint8_t {
    Agrees,
    /// The input says nothing: the source is undefined, or it is assumed away.
    Discarded,
    // These two take nothing from the inputs that agree.
    Undecided,
    OverLimit,
    // The rest decide the verdict.
    /// The target spent its step budget.
    Unfinished,
    Unsupported,
    Conditional,
    Fault,
  };

  Kind kind;
  std::string reason;
  Assumptions needs = 0;
  std::optional<Counterexample> counterexample;
};

class Referee {
public:
  void load(const core::Program &source, const core::Program &target,
            const CompareOptions &options);
  const Outcome &runSource(const Input &input, uint64_t steps);
  /// Runs the target on the input of the last `runSource`, whose outcome this
  /// may overwrite.
  Ruling rule(const Input &input, const Outcome &want);

private:
  /// Each of these tries to explain away the difference that `found` shows.
  Ruling appeal(const Difference &difference, Counterexample found);
  std::optional<Ruling> tryOtherChoices(const Counterexample &found,
                                        uint32_t doubts);
  bool isOrderDependent(const Counterexample &found);
  bool isWithinTolerance(const Counterexample &found);
  bool agreesWithExactSums(const Input &input, bool butForInexact);
  bool agreesBranchingOnPoison(const Counterexample &found);
  std::string findChangedDeclaration() const;
  std::string findRegisteredExternal() const;
  bool refines(const Outcome &want, const Outcome &got) const {
    return !findDifference({*source, want}, {*target, got});
  }

  const core::Program *source = nullptr, *target = nullptr;
  Interpreter before, after;
  Assumptions assumed = 0;
  uint64_t mostSteps = 0;
  RunOptions sourceOptions, targetOptions;
};

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_INTERPRET_REFEREE_H
