// Keeps faults that are already known from eating a campaign.

#ifndef LOCKSTEP_FUZZ_CAMPAIGN_STEERING_H
#define LOCKSTEP_FUZZ_CAMPAIGN_STEERING_H

#include "fuzz/campaign/Feedback.h"
#include "fuzz/pipeline/SharedMemory.h"
#include "oracle/core/Verdict.h"

namespace lockstep {

inline bool isDeadly(Verdict kind) {
  return kind == Verdict::Crash || kind == Verdict::Hang;
}

/// Remembers, for one job, the blamed pattern and the ops of each cause's
/// smallest example. Steering survives the death of a worker.
class Steering {
public:
  explicit Steering(unsigned numTargets) : targets(numTargets) {}

  /// A failing case.
  struct Suspect {
    unsigned target;
    Verdict kind;
    OpSet ops;
    /// A hash of how it fails.
    uint32_t manner = 0;
    /// It stops failing without the patterns that were blamed before.
    bool explained = false;
  };

  /// Whether to spare the pass a program, because such programs often crash it
  /// in a known way. Some are let through, to find what the crash hides.
  bool shouldSkip(unsigned target, const OpSet &ops);
  /// Tells that a program that was not skipped killed its worker.
  void noteDeath(unsigned target, const OpSet &ops);

  /// As `getPatternKey`: those that gave the target a fault of that kind.
  llvm::SmallVector<uint32_t> getBlamed(unsigned target, Verdict kind) const;

  /// Whether a failure is worth triage, when the job has run for `seconds`.
  bool shouldExamine(const Suspect &suspect, double seconds) const;
  /// Tells what triage took and gave. `ops` may be empty, and `pattern` zero.
  void learn(const Suspect &suspect, double seconds, bool isNew,
             const OpSet &ops, uint32_t pattern);

private:
  /// How likely a suspect is to show a known cause, least first.
  enum class Standing : uint8_t { Strange, Familiar, Explained };

  struct Cause {
    OpSet ops;
    Verdict kind;
    uint32_t pattern;
    /// Programs with those ops: all, those that ran, and those that died.
    uint32_t met, ran, died;
  };
  struct TargetState {
    std::array<Cause, 96> causes;
    unsigned numCauses;
    /// For each class of suspects, the seconds of triage that gave nothing new.
    std::array<float, 256> fruitless;

    llvm::MutableArrayRef<Cause> getCauses() {
      return {causes.data(), numCauses};
    }
  };

  Standing getStanding(const Suspect &suspect) const;
  float &getFruitless(const Suspect &suspect) const;

  Shared<TargetState> targets;
  /// All of the job's triage.
  Shared<double> triageSeconds;
};

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_CAMPAIGN_STEERING_H
