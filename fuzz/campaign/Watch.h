// Holds a worker to its caps on time and memory.

#ifndef LOCKSTEP_FUZZ_CAMPAIGN_WATCH_H
#define LOCKSTEP_FUZZ_CAMPAIGN_WATCH_H

#include "fuzz/campaign/Job.h"

namespace lockstep {

class Caps {
public:
  /// For a process that has `baseline` bytes resident before its first case.
  Caps(size_t baseline, const Limits &limits, const Plan &plan);

  /// The CPU time of one run. Triage decides whether a run that takes longer is
  /// a hang.
  double getPassSeconds(unsigned target) const {
    return patience[target].seconds;
  }
  /// Tells that a run took too long, and later perhaps what triage made of it.
  void noteStop(unsigned target);
  void noteTriage(unsigned target, bool isFault);

  /// Past the first a worker is replaced between cases, which gives back what
  /// its context has interned. Past the second it is killed.
  size_t retireBytes, killBytes;

  /// Time on the clock, for any one step.
  double stepSeconds;

private:
  struct Patience {
    double seconds;
    /// Whether a slow run is most likely a hang, and not worth waiting for.
    bool dwindles;
  };
  std::vector<Patience> patience;
  /// Far more than a sound pass needs for the plan's programs.
  double leastSeconds;
};

class Watch {
public:
  Watch(pid_t worker, Job &job, const Caps &caps)
      : worker(worker), job(job), caps(caps) {}

  /// Call often. Says why the worker must be killed, if it must.
  std::optional<Death::Cause> check();

private:
  pid_t worker;
  Job &job;
  const Caps &caps;
  /// When the worker was first seen at its current step.
  uint64_t moves = UINT64_MAX;
  double cpuTime = 0, time = 0;
};

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_CAMPAIGN_WATCH_H
