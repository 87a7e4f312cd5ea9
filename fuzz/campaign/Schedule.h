// Shares one job's time among the arms of a plan.

#ifndef LOCKSTEP_FUZZ_CAMPAIGN_SCHEDULE_H
#define LOCKSTEP_FUZZ_CAMPAIGN_SCHEDULE_H

#include "fuzz/campaign/Plan.h"
#include "fuzz/pipeline/SharedMemory.h"

namespace lockstep {

/// Arms take turns of a few cases. Each gets time in proportion to its prior,
/// more if it has lately changed programs and covered something new, and less
/// if its time went on faults that were already known. A schedule survives the
/// death of a worker.
class Schedule {
public:
  struct Turn {
    unsigned arm = 0;
    unsigned cases = 0;
    unsigned defined = 0;
    /// Cases that covered something new.
    unsigned novel = 0;
    unsigned faults = 0;
    /// Those of them that were crashes or hangs.
    unsigned deaths = 0;
    /// Seconds spent on crashes and failures that taught nothing.
    double wasted = 0;
    /// It gave a new finding, so its time is not held against the arm.
    bool fruitful = false;
  };

  /// If `repeatable`, costs are estimated, so the clock decides nothing.
  Schedule(const Plan &plan, uint64_t seed, bool repeatable);

  /// Ends the current turn at the time `now`, and starts one: of `wanted` if
  /// that is given, or else of the arm that is furthest behind its share.
  unsigned startTurn(double now, std::optional<unsigned> wanted = {});
  /// The current turn, for the caller to fill in.
  Turn &getTurn() { return state->turn; }

  /// Whether the arm has had little more than its share.
  bool isDue(unsigned arm) const;

private:
  void endTurn(double now);
  double getWeight(unsigned arm) const;

  struct ArmState {
    /// Seconds used, divided by the weight of the time.
    double progress;
    // Shares of its recent cases, and of its recent time.
    double defined, novel, wasted;
  };
  struct State {
    Turn turn;
    double turnStart;
    /// The least progress when the last turn began.
    double floor;
    /// The share of all recent cases that were novel.
    double novel;
  };

  const Plan &plan;
  bool repeatable;
  Shared<ArmState> arms;
  Shared<State> state;
};

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_CAMPAIGN_SCHEDULE_H
