// The state that a campaign's processes share.
//
// The supervisor starts a keeper for each job. A keeper sets up libFuzzer and a
// context, and then forks a worker, which runs the cases. When the worker dies
// or grows, the keeper forks another, so a restart repeats no set-up. The
// keeper also does the job's triage, while its worker waits.

#ifndef LOCKSTEP_FUZZ_CAMPAIGN_JOB_H
#define LOCKSTEP_FUZZ_CAMPAIGN_JOB_H

#include "fuzz/campaign/Campaign.h"
#include "fuzz/campaign/CaseSource.h"
#include "fuzz/campaign/Harness.h"
#include "fuzz/campaign/Process.h"
#include "fuzz/campaign/Steering.h"

namespace lockstep {

/// Features that any process may add to.
class FeatureSet {
public:
  /// Says whether it was new.
  bool insert(Feature feature) {
    std::atomic<uint64_t> &word = words[feature / 64];
    uint64_t bit = uint64_t{1} << feature % 64;
    if (word.load(std::memory_order_relaxed) & bit || word.fetch_or(bit) & bit)
      return false;
    ++*count;
    return true;
  }
  bool contains(Feature feature) const {
    return words[feature / 64].load(std::memory_order_relaxed) >> feature % 64 &
           1;
  }
  uint64_t size() const { return *count; }

private:
  Shared<std::atomic<uint64_t>> words{numFeatures / 64};
  Shared<std::atomic<uint64_t>> count;
};

/// What all jobs have in common.
struct Commons {
  const Toolkit &toolkit;
  const PassHost &host;
  const Plan &plan;
  const CampaignOptions &options;
  Store store;
  Corpus corpus;
  /// Names the run among all that may be merged with it.
  std::string name;
  double startTime = getTime();

  FeatureSet coverage;
  /// The patterns that the supervisor has been told of.
  FeatureSet patterns;
  /// The features of patterns whose cases have been traced.
  FeatureSet traced;
  Shared<std::atomic<bool>> stopping{1};

  /// Whether the cases must follow from the seed alone, and not from the clock.
  bool isRepeatable() const { return !options.seconds; }
  double getElapsed() const { return getTime() - startTime; }
};

struct Job {
  Job(Commons &commons, unsigned index, uint64_t seed,
      std::vector<CaseSource::Replay> replays);

  uint64_t getCasesLeft() const { return quota - state->cases; }
  bool isOver() const { return *commons.stopping || getCasesLeft() == 0; }

  /// Counts a case of the current turn.
  void count(const CaseResult &result);
  /// Counts time that a dead worker cost the current turn.
  void lose(double seconds);
  bool shouldExamine(const Steering::Suspect &suspect) const;

  struct State {
    uint64_t cases;
    /// Cases that killed a worker outside any pass, twice in a row.
    uint64_t errors;
    double triageSeconds, proofSeconds, slowSeconds;
    /// Spent on restarts, and on waiting for a pass that was then stopped.
    double lostSeconds;
    /// The CPU time of workers that have ended.
    double workerSeconds;
    /// The failure that the worker has handed to the keeper.
    Steering::Suspect suspect;
    /// The keeper asks the worker to end, so that its memory is given back.
    std::atomic<bool> retiring;
    /// The next worker should start with the breadcrumb's case.
    bool retrying;
  };

  Commons &commons;
  unsigned index;
  uint64_t seed;
  uint64_t quota;
  Schedule schedule;
  Steering steering;
  CaseSource source;
  Shared<Breadcrumb> breadcrumb;
  /// By target.
  Shared<Counts> counts;
  Shared<State> state;
};

/// The whole life of a keeper. It exits with 0 if it met no trouble, even when
/// it only wants to be started afresh.
[[noreturn]] void runKeeper(Job &job, Link supervisor);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_CAMPAIGN_JOB_H
