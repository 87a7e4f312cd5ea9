// Sets a job up, and counts its cases.

#include "fuzz/campaign/Job.h"

namespace lockstep {

static uint64_t getQuota(const CampaignOptions &options, unsigned index) {
  if (!options.runs)
    return UINT64_MAX;
  return *options.runs / options.jobs + (index < *options.runs % options.jobs);
}

Job::Job(Commons &commons, unsigned index, uint64_t seed,
         std::vector<CaseSource::Replay> replays)
    : commons(commons), index(index), seed(seed),
      quota(getQuota(commons.options, index)),
      schedule(commons.plan, seed, commons.isRepeatable()),
      steering(commons.plan.targets.size()),
      source(commons.plan, commons.corpus, schedule, std::move(replays), seed,
             commons.host.opt != nullptr),
      counts(commons.plan.targets.size()) {}

void Job::count(const CaseResult &result) {
  Schedule::Turn &turn = schedule.getTurn();
  Counts &total = counts[commons.plan.arms[turn.arm].target];
  const Judgement &judgement = result.judgement;
  bool defined = judgement.inputs || judgement.counterexample;
  ++state->cases;
  ++turn.cases;
  turn.defined += defined;
  turn.faults += isFault(judgement.verdict);
  turn.deaths += isDeadly(judgement.verdict);
  ++total.cases;
  total.changed += result.changed;
  total.defined += defined;
  total.inputs += judgement.inputs;
  total.rejected += judgement.verdict == Verdict::Rejected;
  total.unsupported += judgement.verdict == Verdict::Unsupported;
  // A feeder's fault is its own.
  counts[result.target].faults += isFault(judgement.verdict);
}

void Job::lose(double seconds) {
  schedule.getTurn().wasted += seconds;
  state->lostSeconds += seconds;
}

bool Job::shouldExamine(const Steering::Suspect &suspect) const {
  return steering.shouldExamine(suspect, commons.getElapsed());
}

} // namespace lockstep
