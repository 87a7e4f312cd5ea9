// The order in which proofs and searches are tried.

#ifndef LOCKSTEP_ORACLE_PROVE_PROVER_H
#define LOCKSTEP_ORACLE_PROVE_PROVER_H

#include "oracle/prove/Prove.h"
#include "oracle/prove/relate/Product.h"
#include "oracle/prove/search/Bounded.h"
#include "oracle/prove/search/Deep.h"

namespace lockstep::prover {

/// Each method that gives a bool tells whether the verdict is final.
class Prover {
public:
  /// Which inputs the interpreter is given. With fewer, more wrong pairs reach
  /// each attempt at a proof, which is how those are tested.
  enum class Testing : uint8_t { None, Witnesses, Full };

  Prover(const core::Program &source, const core::Program &target,
         const ProveOptions &options, Testing testing = Testing::Full);
  Proof run();

private:
  static constexpr uint64_t witnessSteps = 300'000;

  /// The iterations of a remainder loop that may be matched by straight code.
  static constexpr unsigned mostLeftOver = 9;

  bool decide();
  bool tryAgain();
  bool relateByCases();
  Deadline getShare() const;
  bool test(CompareOptions limits);
  bool replay(const Input &input, uint64_t steps);
  bool accept(Judgement judgement);
  bool followUp(Session &own, Sample *witness);
  bool induct(Session &own, const Plan &plan, Effort effort,
              unsigned mostUnrolled = 2);
  bool tryPlans(Effort effort);
  bool closeLoops(unsigned unrollLimit);
  bool relate(const Plan &plan);
  bool realign(bool sourceLeads);
  bool unroll(ArrayRef<unsigned> depths);
  bool searchDeep();
  void succeed(const llvm::Twine &how);
  void writeScripts(Decider &decider, llvm::function_ref<void()> repeat);
  void giveUp();
  const Planner &getPlanner();
  bool hasLoops() const {
    return !before.headers.empty() || !after.headers.empty();
  }

  const core::Program &source, &target;
  const ProveOptions &options;
  const Testing testing;
  const Deadline deadline;
  const Graph before, after;
  Session session;
  std::optional<Planner> planner;
  std::optional<Unrolling> unrolling;
  std::vector<Plan> related;
  Comparer comparer;
  Clues clues;
  Proof proof;
  /// What testing concluded, and why the best attempt at a proof failed.
  Judgement tested;
  std::string obstacle;
  bool isLastAttempt = false;
  unsigned stepsUnrolled = 0, stepsCompared = 0;
};

} // namespace lockstep::prover

#endif // LOCKSTEP_ORACLE_PROVE_PROVER_H
