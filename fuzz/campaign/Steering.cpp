// Decides which programs to skip, and which failures to triage.

#include "fuzz/campaign/Steering.h"

namespace lockstep {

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

llvm::SmallVector<uint32_t> Steering::getBlamed(unsigned target,
                                                Verdict kind) const {
  llvm::SmallVector<uint32_t> patterns;
  for (const Cause &cause : targets[target].getCauses())
    if (cause.kind == kind && cause.pattern)
      patterns.push_back(cause.pattern);
  return patterns;
}

Steering::Standing Steering::getStanding(const Suspect &suspect) const {
  if (suspect.explained)
    return Standing::Explained;
  auto fits = [&](const Cause &cause) {
    return cause.kind == suspect.kind && suspect.ops.includes(cause.ops);
  };
  return llvm::any_of(targets[suspect.target].getCauses(), fits)
             ? Standing::Familiar
             : Standing::Strange;
}

float &Steering::getFruitless(const Suspect &suspect) const {
  auto &classes = targets[suspect.target].fruitless;
  uint32_t hash =
      combine(combine(suspect.manner, llvm::to_underlying(suspect.kind)),
              llvm::to_underlying(getStanding(suspect)));
  return classes[hash % classes.size()];
}

// Each class may waste a fraction of the time that triage has left unused. So
// frequent failures share the budget evenly, and never crowd out a rare one.
bool Steering::shouldExamine(const Suspect &suspect, double seconds) const {
  constexpr double share = 0.25, freeSeconds = 2;
  constexpr double fractions[] = {0.5, 0.12, 0.04};
  float fruitless = getFruitless(suspect);
  if (fruitless == 0 || suspect.kind == Verdict::Conditional)
    return fruitless == 0;
  double unused = share * seconds + freeSeconds - *triageSeconds;
  return fruitless <
         unused * fractions[llvm::to_underlying(getStanding(suspect))];
}

void Steering::learn(const Suspect &suspect, double seconds, bool isNew,
                     const OpSet &ops, uint32_t pattern) {
  *triageSeconds += seconds;
  float &fruitless = getFruitless(suspect);
  // One case is enough to list a pass under an assumption.
  bool isConditional = suspect.kind == Verdict::Conditional;
  fruitless = isNew && !isConditional ? fruitless / 2 : fruitless + seconds;

  TargetState &target = targets[suspect.target];
  bool remembered = llvm::any_of(target.getCauses(), [&](const Cause &cause) {
    return cause.kind == suspect.kind && cause.ops == ops &&
           cause.pattern == pattern;
  });
  if (!isConditional && !ops.empty() && !remembered &&
      target.numCauses < target.causes.size())
    target.causes[target.numCauses++] = {ops, suspect.kind, pattern};
}

} // namespace lockstep
