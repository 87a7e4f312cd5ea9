// Runs two programs on many inputs, and sums up the rulings.

#include "oracle/interpret/Compare.h"

#include "oracle/interpret/Inputs.h"
#include "oracle/interpret/Referee.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace lockstep::core;

namespace lockstep {
namespace {

using RulingKind = Ruling::Kind;

class Tally {
public:
  void add(Ruling ruling, const Outcome &want);
  bool foundFault() const { return worst.kind == RulingKind::Fault; }
  /// Further inputs would only meet the same obstacle.
  bool isStuck() const { return obstacles >= 4 + agreed; }
  unsigned getAgreed() const { return agreed; }
  Judgement conclude();

private:
  Ruling worst{RulingKind::Agrees};
  unsigned agreed = 0, obstacles = 0;
  Assumptions needs = 0;
  bool timedOut = false;
  llvm::StringRef undefinedReason, undefinedOp;
};

} // namespace

void Tally::add(Ruling ruling, const Outcome &want) {
  agreed += ruling.kind == RulingKind::Agrees;
  obstacles += ruling.kind >= RulingKind::OverLimit &&
               ruling.kind <= RulingKind::Unsupported;
  needs |= ruling.needs;
  if (ruling.kind == RulingKind::Discarded) {
    timedOut |= want.status == Outcome::Status::Timeout;
    if (want.status == Outcome::Status::Undefined)
      std::tie(undefinedReason, undefinedOp) =
          std::pair(want.reason, want.site.op);
    return;
  }
  if (ruling.kind > worst.kind)
    worst = std::move(ruling);
}

Judgement Tally::conclude() {
  Judgement judgement{Verdict::Tested, std::move(worst.reason), agreed};
  judgement.counterexample = std::move(worst.counterexample);
  if (worst.kind == RulingKind::Fault) {
    judgement.verdict = Verdict::Miscompile;
    ++judgement.inputs;
  } else if (worst.kind == RulingKind::Conditional) {
    judgement.verdict = Verdict::Conditional;
    judgement.needs = needs;
    judgement.reason = "holds only under " +
                       llvm::join(getNames(needs), " and ") + "; otherwise " +
                       judgement.reason;
  } else if (worst.kind >= RulingKind::Unfinished ||
             (worst.kind != RulingKind::Agrees && !agreed)) {
    bool isKnown = worst.kind == RulingKind::Unsupported ||
                   worst.kind == RulingKind::OverLimit;
    judgement.verdict = isKnown ? Verdict::Unsupported : Verdict::Unknown;
  } else if (agreed) {
    judgement.reason = "agreed on " + std::to_string(agreed) +
                       (agreed == 1 ? " input" : " inputs");
  } else if (timedOut) {
    judgement.verdict = Verdict::Unknown;
    judgement.reason = "the program before the pass spent its step budget";
  } else {
    judgement.verdict = Verdict::Vacuous;
    judgement.reason = "the program before the pass was defined on no input";
    if (!undefinedReason.empty())
      judgement.reason += (": " + undefinedReason +
                           (undefinedOp.empty() ? "" : " in ") + undefinedOp)
                              .str();
  }
  return judgement;
}

struct Comparer::State {
  void tryInput(const Input &input, uint64_t steps, Tally &tally,
                bool isChosen);

  Referee referee;
  InputChooser chooser;
  uint64_t spent = 0, longest = 0;
};

void Comparer::State::tryInput(const Input &input, uint64_t steps, Tally &tally,
                               bool isChosen) {
  const Outcome &want = referee.runSource(input, steps);
  if (isChosen)
    chooser.learn(want);
  spent += want.steps;
  if (want.isDefined())
    longest = std::max(longest, want.steps);
  tally.add(referee.rule(input, want), want);
}

Comparer::Comparer() : state(std::make_unique<State>()) {}
Comparer::~Comparer() = default;

/// A loop bounded by such a number would outlast any budget.
static bool hasHugeInteger(const Input &input) {
  return llvm::any_of(input.arguments, [](const Argument &argument) {
    const Datum &datum = argument.value;
    return datum.element.isInt() && datum.cells.size() == 1 &&
           datum.get().getSignificantBits() > 18;
  });
}

Judgement Comparer::compare(const Program &source, const Program &target,
                            const CompareOptions &options) {
  if (!hasRoomForArguments(source.signature))
    return {Verdict::Unsupported,
            "the arguments are too large: a buffer or tensor may have " +
                std::to_string(maxElements) + " elements"};
  Tally tally;
  state->referee.load(source, target, options);
  state->longest = 0;
  for (const Input &input : options.first)
    if (!tally.foundFault())
      state->tryInput(input, options.stepsPerInput, tally, false);

  state->spent = 0;
  state->chooser.reset(source, &target, options.seed);
  unsigned wanted = tally.getAgreed() + options.inputs;
  for (unsigned tries = 0; tries < 3 * options.inputs + 32; ++tries) {
    if (tally.foundFault() || tally.isStuck() || tally.getAgreed() >= wanted ||
        state->spent >= options.totalSteps || state->chooser.isExhausted())
      break;
    const Input &input = state->chooser.next();
    // Once it is known how long a run takes, an endless one is cut short.
    uint64_t steps = options.stepsPerInput;
    if (state->longest || tries)
      steps = std::min(steps, 4 * state->longest +
                                  (hasHugeInteger(input) ? 2'000 + steps / 4096
                                   : state->longest      ? 20'000 + steps / 32
                                                         : steps));
    state->tryInput(input, steps, tally, true);
  }
  return tally.conclude();
}

Judgement Comparer::replay(const Program &source, const Program &target,
                           const Input &input, CompareOptions options) {
  Tally tally;
  state->referee.load(source, target, options);
  state->tryInput(input, options.stepsPerInput, tally, false);
  return tally.conclude();
}

} // namespace lockstep
