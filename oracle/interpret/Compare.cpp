// Runs two programs on many inputs, and sums up the rulings.

#include "oracle/interpret/Compare.h"

#include "oracle/interpret/Budget.h"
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
  /// Only an input that was chosen counts against a `budget`.
  void tryInput(const Input &input, uint64_t steps, Tally &tally,
                Budget *budget = nullptr);

  Referee referee;
  InputChooser chooser;
};

void Comparer::State::tryInput(const Input &input, uint64_t steps, Tally &tally,
                               Budget *budget) {
  const Outcome &want = referee.runSource(input, steps);
  if (budget) {
    chooser.learn(want);
    budget->spend(want);
  }
  tally.add(referee.rule(input, want), want);
}

Comparer::Comparer() : state(std::make_unique<State>()) {}
Comparer::~Comparer() = default;

Judgement Comparer::compare(const Program &source, const Program &target,
                            const CompareOptions &options) {
  if (!hasRoomForArguments(source.signature))
    return {Verdict::Unsupported,
            "the arguments are too large: a buffer or tensor may have " +
                std::to_string(maxElements) + " elements"};
  Tally tally;
  state->referee.load(source, target, options);
  for (const Input &input : options.first)
    if (!tally.foundFault())
      state->tryInput(input, options.stepsPerInput, tally);

  state->chooser.reset(source, &target, options.seed);
  Budget budget(options);
  unsigned given = tally.getAgreed();
  while (!tally.foundFault() && !tally.isStuck() &&
         !state->chooser.isExhausted() &&
         budget.allowsMore(tally.getAgreed() - given)) {
    const Input &input = state->chooser.next();
    state->tryInput(input, budget.getSteps(input), tally, &budget);
  }
  return tally.conclude();
}

Judgement Comparer::replay(const Program &source, const Program &target,
                           const Input &input, CompareOptions options) {
  Tally tally;
  state->referee.load(source, target, options);
  state->tryInput(input, options.stepsPerInput, tally);
  return tally.conclude();
}

} // namespace lockstep
