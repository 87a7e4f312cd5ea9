// Keeps faults that are already known from eating a campaign.

#ifndef LOCKSTEP_FUZZ_CAMPAIGN_STEERING_H
#define LOCKSTEP_FUZZ_CAMPAIGN_STEERING_H

#include "fuzz/campaign/Feedback.h"
#include "fuzz/pipeline/SharedMemory.h"
#include "oracle/core/Verdict.h"

namespace lockstep {

/// Remembers, for one job, the ops of each cause's smallest example. A program
/// that has all the ops of a cause is familiar: if it fails, that cause is the
/// likely reason. Steering survives the death of a worker.
class Steering {
public:
  explicit Steering(unsigned numTargets) : targets(numTargets) {}

  /// A failing case.
  struct Suspect {
    unsigned target;
    Verdict kind;
    const OpSet &ops;
    Assumptions needs = 0;
  };

  /// Whether to spare the pass a program, because such programs often crash it
  /// in a known way. Some are let through, to find what the crash hides.
  bool shouldSkip(unsigned target, const OpSet &ops);
  /// Tells that a program that was not skipped killed its worker.
  void noteDeath(unsigned target, const OpSet &ops);

  /// Whether a failure is worth triage, when its target has had `targetSeconds`
  /// and the job `jobSeconds`.
  bool shouldExamine(const Suspect &suspect, double targetSeconds,
                     double jobSeconds) const;
  /// Tells what triage took and gave. `causeOps` may be empty.
  void learn(const Suspect &suspect, double seconds, bool isNew,
             const OpSet &causeOps);

private:
  struct Cause {
    OpSet ops;
    Verdict kind;
    /// Programs with those ops: all, those that ran, and those that died.
    uint32_t met, ran, died;
  };
  struct TargetState {
    std::array<Cause, 32> causes;
    unsigned numCauses;
    /// A bit for each set of assumptions that has been listed.
    uint32_t conditions;
    /// Triage that found nothing new.
    double fruitlessSeconds;

    llvm::MutableArrayRef<Cause> getCauses() {
      return {causes.data(), numCauses};
    }
  };

  Shared<TargetState> targets;
  /// All of the job's triage.
  Shared<double> triageSeconds;
};

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_CAMPAIGN_STEERING_H
