// Stride scheduling, with weights that follow recent results.

#include "fuzz/campaign/Schedule.h"

#include <cmath>

namespace lockstep {

// Typical costs in seconds, for a repeatable schedule.
static constexpr double caseSeconds = 2e-4, faultSeconds = 1e-2;

/// Moves an average over about `span` observations towards the latest.
static void blend(double &average, double latest, double span) {
  average += (latest - average) / span;
}

Schedule::Schedule(const Plan &plan, uint64_t seed, bool repeatable)
    : plan(plan), repeatable(repeatable), arms(plan.arms.size()) {
  // Every target gets a turn before any gets its second, in an order that
  // differs from job to job.
  Choices random(seed);
  for (auto [index, arm] : llvm::enumerate(arms)) {
    unsigned rank = index - plan.targets[plan.arms[index].target].firstArm;
    arm.progress = (rank * 1000 + random.below(1000)) * 1e-12;
    arm.defined = 0.5;
  }
}

double Schedule::getWeight(unsigned index) const {
  const ArmState &arm = arms[index];
  double yield = 0.25 + std::sqrt(arm.defined);
  double novelty = 1 + std::min(2.0, arm.novel / (state->novel + 1e-3));
  return plan.arms[index].prior * yield * novelty * (1 - 0.8 * arm.wasted);
}

void Schedule::endTurn(double now) {
  const Turn &turn = state->turn;
  double wasted = repeatable ? turn.faults * faultSeconds : turn.wasted;
  double cost = (turn.cases + 1) * caseSeconds;
  if (repeatable)
    cost += wasted;
  else if (!turn.fruitful)
    cost = std::max(now - state->turnStart, 1e-6);

  ArmState &arm = arms[turn.arm];
  double cases = std::max(turn.cases, 1u);
  blend(arm.defined, turn.defined / cases, 8);
  blend(arm.novel, turn.novel / cases, 16);
  blend(arm.wasted, std::min(1.0, wasted / cost), 4);
  blend(state->novel, turn.novel / cases, 256);
  arm.progress += cost / getWeight(turn.arm);
}

unsigned Schedule::startTurn(double now, std::optional<unsigned> wanted) {
  if (state->turnStart != 0)
    endTurn(now);
  const ArmState *behind =
      llvm::min_element(arms, [](const ArmState &a, const ArmState &b) {
        return a.progress < b.progress;
      });
  state->floor = behind->progress;
  state->turn = {wanted.value_or(behind - arms.begin())};
  state->turnStart = now;
  return state->turn.arm;
}

bool Schedule::isDue(unsigned arm) const {
  constexpr double slackSeconds = 0.02;
  return (arms[arm].progress - state->floor) * getWeight(arm) < slackSeconds;
}

} // namespace lockstep
