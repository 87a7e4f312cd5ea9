// Decides whether facts imply a goal, by the cheapest means that works.

#ifndef LOCKSTEP_ORACLE_PROVE_SOLVE_DECIDER_H
#define LOCKSTEP_ORACLE_PROVE_SOLVE_DECIDER_H

#include "oracle/prove/solve/Facts.h"
#include "oracle/prove/solve/Solver.h"

#include <deque>

namespace lockstep::prover {

struct Sample {
  Sample(Terms &terms, World given)
      : world(std::move(given)), evaluator(terms, world) {}
  Sample(const Sample &) = delete;

  const World world;
  Evaluator evaluator;
};
using Samples = SmallVector<Sample *, 16>;

struct Decision {
  bool holds = false;
  /// If the goal is known not to follow: where it fails.
  Sample *witness = nullptr;
};

class Decider {
public:
  Decider(Terms &terms, Deadline deadline);

  Decision decide(Facts &facts, Term goal);
  /// Makes one quick attempt.
  bool followsPlainly(Facts &facts, Term goal);
  /// Recent samples in which the facts hold, newest first.
  Samples getSamples(TermRange facts, size_t most = 16);
  /// A known sample that shows that the goal does not follow.
  Sample *findWitness(const Facts &facts, Term goal);
  Sample &addSample(World world);
  bool isOutOfTime() const { return hasPassed(deadline); }

  /// From now on every goal goes to the solver, however plain, and each query
  /// that it refutes is added to `scripts`.
  void record(std::vector<std::string> &scripts);
  bool isRecording() const { return recorded; }

  Terms &terms;
  Deadline deadline;
  /// Scales the solver's budgets.
  unsigned patience = 1;

private:
  /// Budgets of the solver.
  static constexpr unsigned quick = 40'000, slow = 400'000;
  /// Whether to use only the quick theories.
  enum class Depth : uint8_t { Shallow, Deep };

  Decision ask(const Facts &facts, Term goal, ArrayRef<Theory> theories,
               unsigned budget);
  Decision decide(Facts &facts, Term goal, Depth depth);
  Decision decideHard(const Facts &facts, Term goal);
  Decision decideCases(const Facts &facts, Term goal, TermRange cases);

  // Sweep.cpp.
  /// Merges subterms that samples suggest, and queries prove, to be equal.
  bool sweep(Facts &facts, Term goal);
  bool mergeBinders(Facts &facts, Term goal);
  bool areEqual(Facts &facts, Term lhs, Term rhs);
  bool areEqualFolds(Facts &facts, Term lhs, Term rhs);

  std::deque<Sample> samples;
  struct Known {
    Decision decision;
    /// For each theory, the budget that failed.
    std::array<unsigned, 4> spent{};
  };
  std::map<std::vector<Term>, Known> known;
  std::vector<std::string> *recorded = nullptr;
  unsigned nesting = 0;
};

} // namespace lockstep::prover

#endif // LOCKSTEP_ORACLE_PROVE_SOLVE_DECIDER_H
