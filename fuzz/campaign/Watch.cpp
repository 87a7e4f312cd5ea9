// Measures a worker from outside, so that nothing it does can prevent that.

#include "fuzz/campaign/Watch.h"

namespace lockstep {

/// A sanitizer multiplies what everything takes.
static constexpr unsigned scale = LLVM_ADDRESS_SANITIZER_BUILD ? 6 : 1;
static constexpr size_t mebibyte = size_t{1} << 20;

Caps::Caps(size_t baseline, const Limits &limits, const Plan &plan) {
  killBytes = std::max(440 * mebibyte * scale, baseline + 200 * mebibyte);
  if (limits.memory)
    killBytes = std::clamp(limits.memory, baseline + 32 * mebibyte, killBytes);
  retireBytes = baseline + (killBytes - baseline) / 2;
  stepSeconds = std::chrono::duration<double>(limits.time).count();
  if (stepSeconds == 0)
    stepSeconds = HUGE_VAL;
  patience.assign(plan.targets.size(),
                  {std::min((plan.builtIn ? 0.2 : 0.5) * scale, stepSeconds),
                   plan.builtIn});
  leastSeconds =
      ((plan.seeds.empty() ? 0.03 : 0.2) + 1e-4 * plan.generate.ops) * scale;
}

void Caps::noteStop(unsigned target) {
  auto &[seconds, dwindles] = patience[target];
  if (dwindles && seconds > leastSeconds)
    seconds = std::max(seconds / 2, leastSeconds);
}

void Caps::noteTriage(unsigned target, bool isFault) {
  auto &[seconds, dwindles] = patience[target];
  dwindles = isFault;
  if (!isFault)
    seconds *= 2;
}

std::optional<Death::Cause> Watch::check() {
  size_t resident = getResidentBytes(worker);
  if (resident > caps.killBytes)
    return Death::Cause::OutOfMemory;
  if (resident > caps.retireBytes)
    job.state->retiring = true;

  const Breadcrumb &breadcrumb = *job.breadcrumb;
  Phase phase = breadcrumb.phase;
  if (breadcrumb.moves != moves || phase == Phase::Wait) {
    moves = breadcrumb.moves;
    cpuTime = getCpuTime(worker);
    time = getTime();
    return std::nullopt;
  }

  double spent = getCpuTime(worker) - cpuTime;
  bool late = false;
  switch (phase) {
  case Phase::Pass:
    late = spent > caps.getPassSeconds(breadcrumb.target);
    [[fallthrough]];
  case Phase::Lower:
    late |= getTime() - time > caps.stepSeconds;
    break;
  case Phase::Prove:
  case Phase::Rerun:
    late = spent > 2 * scale;
    break;
  default:
    late = spent > 20 * scale;
  }
  return late ? std::optional(Death::Cause::Hang) : std::nullopt;
}

} // namespace lockstep
