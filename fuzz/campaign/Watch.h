// Holds a worker to its caps on time and memory.

#ifndef LOCKSTEP_FUZZ_CAMPAIGN_WATCH_H
#define LOCKSTEP_FUZZ_CAMPAIGN_WATCH_H

#include "fuzz/campaign/Job.h"

namespace lockstep {

struct Caps {
  /// For a process that has `baseline` bytes resident before its first case.
  Caps(size_t baseline, const Limits &limits, unsigned numTargets);

  /// Past the first a worker is replaced between cases, which gives back what
  /// its context has interned. Past the second it is killed.
  size_t retireBytes, killBytes;
  /// By target: the CPU time of one run. Triage decides, under the user's
  /// limit, whether a run that takes longer is a hang.
  std::vector<double> passSeconds;
  /// Time on the clock, for any one step.
  double stepSeconds;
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
