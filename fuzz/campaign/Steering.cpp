// Decides which programs to skip, and which failures to triage.

#include "fuzz/campaign/Steering.h"

namespace lockstep {

static bool isDeadly(Verdict kind) {
  return kind == Verdict::Crash || kind == Verdict::Hang;
}

bool Steering::shouldSkip(unsigned target, const OpSet &ops) {
  for (Cause &cause : targets[target].getCauses()) {
    if (!isDeadly(cause.kind) || !ops.includes(cause.ops))
      continue;
    // A death costs as much as some fifty cases, and a skip a fifth of one.
    bool costly = cause.died * 25 > cause.ran;
    if (++cause.met % 32 != 0 && costly)
      return true;
    ++cause.ran;
  }
  return false;
}

void Steering::noteDeath(unsigned target, const OpSet &ops) {
  for (Cause &cause : targets[target].getCauses())
    cause.died += ops.includes(cause.ops);
}

bool Steering::shouldExamine(const Suspect &suspect, double targetSeconds,
                             double jobSeconds) const {
  TargetState &target = targets[suspect.target];
  if (suspect.kind == Verdict::Conditional)
    return !(target.conditions >> suspect.needs & 1);

  bool metKind = false, familiar = false;
  for (const Cause &cause : target.getCauses()) {
    metKind |= cause.kind == suspect.kind;
    familiar |= cause.kind == suspect.kind && suspect.ops.includes(cause.ops);
  }
  double targetShare = familiar ? 0.2 : 0.4;
  double jobShare = familiar ? 0.2 : 0.27;
  if (target.fruitlessSeconds > targetShare * targetSeconds + 0.02)
    return false;
  // The first second is free, so that a short run reports what it meets.
  return !metKind || *triageSeconds <= jobShare * jobSeconds + 1;
}

void Steering::learn(const Suspect &suspect, double seconds, bool isNew,
                     const OpSet &causeOps) {
  TargetState &target = targets[suspect.target];
  *triageSeconds += seconds;
  if (suspect.kind == Verdict::Conditional) {
    target.conditions |= 1u << suspect.needs;
    return;
  }
  if (!isNew)
    target.fruitlessSeconds += seconds;

  bool remembered = llvm::any_of(target.getCauses(), [&](const Cause &cause) {
    return cause.kind == suspect.kind && cause.ops == causeOps;
  });
  if (!causeOps.empty() && !remembered &&
      target.numCauses < target.causes.size())
    target.causes[target.numCauses++] = {causeOps, suspect.kind};
}

} // namespace lockstep
