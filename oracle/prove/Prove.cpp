// Decides a pair of programs: ever dearer attempts at a proof take turns with
// ever longer searches for a difference.

#include "oracle/prove/Prover.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace lockstep::prover {

static constexpr StringLiteral outOfTime = "the time was up";

Prover::Prover(const core::Program &source, const core::Program &target,
               const ProveOptions &options, Testing testing)
    : source(source), target(target), options(options), testing(testing),
      // The rest of the time is for reporting.
      deadline(std::chrono::steady_clock::now() + options.timeout * 9 / 10),
      before(source), after(target),
      session(before, after, {options.assumed, deadline}) {}

/// No attempt but the last may use up the time of those after it.
Deadline Prover::getShare() const {
  Deadline now = std::chrono::steady_clock::now();
  return isLastAttempt ? deadline : now + (deadline - now) / 2;
}

const Planner &Prover::getPlanner() {
  return planner ? *planner : planner.emplace(before, after);
}

bool Prover::accept(Judgement judgement) {
  if (judgement.verdict != Verdict::Miscompile &&
      judgement.verdict != Verdict::Conditional)
    return false;
  proof.judgement = std::move(judgement);
  return true;
}

bool Prover::test(CompareOptions limits) {
  if (testing != Testing::Full || (hasPassed(deadline) && tested.inputs))
    return false;
  limits.assumed = options.assumed;
  tested = comparer.compare(source, target, limits);
  return accept(tested);
}

bool Prover::replay(const Input &input, uint64_t steps) {
  if (testing == Testing::None)
    return false;
  Judgement judgement =
      comparer.replay(source, target, input,
                      {.stepsPerInput = steps, .assumed = options.assumed});
  return accept(std::move(judgement));
}

/// A witness may start from a state that no run reaches, so it is only a hint.
bool Prover::followUp(Session &own, Sample *witness) {

  if (!witness)
    return false;
  std::optional<Input> input = own.environment.makeInput(witness->evaluator);
  if (!input)
    return false;
  if (witness->world.points)
    clues.inputs.push_back(*input);
  for (auto [variable, value] : witness->world.values)
    if (variable->kind == Kind::Variable && value->isConstant())
      clues.numbers.push_back(value->value.trySExtValue().value_or(0));
  // The seed decides free choices, and what externals answer.
  unsigned seeds = source.externals.empty() ? 2 : 8;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    input->seed = core::mix(seed, 0) << 1 | (seed & 1);
    if (replay(*input, witnessSteps))
      return true;
  }
  return false;
}

/// A proof takes both programs to start with the same memory, and a first call
/// of each would not.
static const core::Global *findChangedGlobal(const core::Program &source,
                                             const core::Program &target) {
  for (const core::Global &own : source.globals)
    for (const core::Global &other : target.globals)
      if (own.name == other.name && !own.constant && own.initial &&
          (!other.initial || own.initial->cells != other.initial->cells ||
           own.initial->wide != other.initial->wide))
        return &own;
  return nullptr;
}

void Prover::succeed(const Twine &how) {
  if (const core::Global *global = findChangedGlobal(source, target)) {
    proof = {{Verdict::Unknown,
              "no proof: the initial value of @" + global->name + " differs"}};
    Unrolling runs(session);
    runs.extend(4);
    Sample *run = runs.findRun();
    if (auto input = run ? session.environment.makeInput(run->evaluator)
                         : std::nullopt) {
      input->globals.clear();
      replay(*input, witnessSteps);
    }
    return;
  }
  proof.judgement = {Verdict::Proved, how.str(), tested.inputs};
  for (const core::Program *program : {&source, &target})
    if (!program->narrowed.empty())
      proof.judgement = {Verdict::Bounded, program->narrowed, tested.inputs};
}

void Prover::writeScripts(Decider &decider, function_ref<void()> repeat) {
  if (options.smtPrefix.empty())
    return;
  std::vector<std::string> scripts;
  decider.record(scripts);
  repeat();
  for (auto [number, script] : enumerate(scripts)) {
    std::string path = formatv("{0}{1:D3}.smt2", options.smtPrefix, number + 1);
    if (Error error = writeToOutput(path, [&](raw_ostream &os) {
          os << script;
          return Error::success();
        })) {
      proof.judgement = {Verdict::Error, toString(std::move(error))};
      return;
    }
  }
}

bool Prover::induct(Session &own, const Plan &plan, Effort effort,
                    unsigned mostUnrolled) {
  if (hasPassed(deadline) || !own.getRefusal().empty())
    return false;
  own.decider.deadline = getShare();
  Product product(own.environment, own.decider, own.source, own.target, plan,
                  effort);
  product.mostUnrolled = mostUnrolled;
  bool holds = product.prove();
  bool wasCutShort = own.decider.isOutOfTime();
  own.decider.deadline = deadline;
  if (!holds) {
    if (obstacle.empty() ||
        (&own == &session && !wasCutShort && related.size() <= 1))
      obstacle = wasCutShort ? outOfTime.str() : product.failure;
    // A state that breaks an equality is a likelier clue than one that breaks a
    // wilder guess.
    Samples breaches =
        effort == Effort::Equalities ? product.findBreaches() : Samples();
    return any_of(breaches,
                  [&](Sample *breach) { return followUp(own, breach); }) ||
           followUp(own, product.witness);
  }
  if (testing == Testing::Full && !tested.inputs && product.isVacuous()) {
    proof.judgement = {Verdict::Vacuous,
                       tested.verdict == Verdict::Vacuous
                           ? tested.reason
                           : "the program before the pass is undefined, or "
                             "does not end, on every input"};
    return true;
  }
  proof.invariants = product.describeInvariants();
  if (&own != &session && hasLoops())
    proof.invariants.emplace_back(
        "counted loops: each value that one carries is compared as a whole, "
        "with no invariant");
  succeed(hasLoops() ? "for all inputs and trip counts" : "for all inputs");
  writeScripts(own.decider, [&] { product.repeat(); });
  return true;
}

bool Prover::tryPlans(Effort effort) {
  std::optional<Plan> inOrder = planInOrder(before, after);
  if (inOrder && induct(session, *inOrder, effort))
    return true;
  if (inOrder && inOrder->partners.size() <= 1)
    return false;
  Plan paired = getPlanner().pairLoops(false);
  if (paired != inOrder && induct(session, paired, effort))
    return true;
  // Traces cannot tell apart loops that are alike.
  return effort == Effort::Equalities &&
         any_of(planOmissions(before, after), [&](const Plan &plan) {
           return plan != paired && induct(session, plan, effort);
         });
}

/// With counted loops as terms, fused and split loops need no pairing.
bool Prover::closeLoops(unsigned unrollLimit) {
  Session closed(before, after,
                 {options.assumed, getShare(), true, unrollLimit});
  auto getCuts = [](const Machine &machine) {
    return filter_to_vector(machine.graph.headers, [&](Place header) {
      return machine.isCut(header);
    });
  };
  Plan plan;
  for (auto [own, other] : zip(getCuts(closed.target), getCuts(closed.source)))
    plan.partners[own] = other;

  return induct(closed, plan, Effort::Equalities);
}

/// Each plan is tried once with all the guesses.
bool Prover::relate(const Plan &plan) {

  if (is_contained(related, plan))
    return false;
  related.push_back(plan);
  return induct(session, plan, Effort::Relations, mostLeftOver);
}

bool Prover::realign(bool sourceLeads) {
  Plan paired = getPlanner().pairLoops(sourceLeads);
  return relate(getPlanner().alignIterations(paired)) ||
         relate(getPlanner().alignCounters(paired)) || relate(paired);
}

bool Prover::unroll(ArrayRef<unsigned> depths) {
  if (!unrolling)
    unrolling.emplace(session);
  for (unsigned depth : depths) {
    if (hasPassed(deadline) || stepsCompared != stepsUnrolled)
      return false;
    unrolling->extend(depth - std::exchange(stepsUnrolled, depth));
    bool isWhole = !hasPassed(deadline);
    SaveAndRestore share(session.decider.deadline, getShare());
    Decision decision = unrolling->compare();
    if (!decision.holds || !isWhole)
      return followUp(session, decision.witness);
    stepsCompared = depth;
    if (unrolling->isComplete() && (tested.inputs || unrolling->findRun())) {
      succeed("for all inputs, by unrolling every loop");
      writeScripts(session.decider, [&] {
        unrolling->compare();
        unrolling->isComplete();
      });
      return true;
    }
  }
  return false;
}

bool Prover::searchDeep() {
  using Clock = std::chrono::steady_clock;
  Deadline limit = getShare();
  // A run has no clock, so its budget is cut to what the pace so far allows.
  std::chrono::duration<double> perStep{1e-9};
  bool found = false;
  auto tryInput = [&](const Input &input, uint64_t steps) {
    Deadline start = Clock::now();
    if (start >= limit)
      return false;
    auto budget =
        std::min(static_cast<double>(steps), (limit - start) / perStep);
    found = replay(input, static_cast<uint64_t>(budget));
    std::chrono::duration<double> taken = Clock::now() - start;
    perStep = std::max(perStep * 0.9, taken / (budget + 1e4));
    return !found;
  };
  proposeLongRuns(source, target, clues, tryInput);
  return found;
}

bool Prover::tryAgain() {
  constexpr unsigned laterPatience = 20;
  session.decider.patience = laterPatience;
  isLastAttempt = true;
  return hasLoops() ? relateByCases() : induct(session, {}, Effort::Plain);
}

bool Prover::relateByCases() {
  const Planner &plans = getPlanner();
  return induct(session, plans.alignIterations(plans.pairLoops(false)),
                Effort::Cases, mostLeftOver);
}

bool Prover::decide() {
  constexpr unsigned shortLoop = 8, longLoop = 256;
  CompareOptions thorough{.stepsPerInput = 2'000'000, .totalSteps = 2'000'000};
  if (test(CompareOptions::quick()))
    return true;
  if (!hasLoops())
    return induct(session, {}, Effort::Plain) || test(thorough) || unroll(1) ||
           closeLoops(longLoop) || tryAgain();

  // Loops that fill arrays are seldom related by the guesses.
  bool closesFirst = after.contains(Op::Store) || after.contains(Op::Insert) ||
                     after.contains(Op::Generate);
  std::optional<Plan> inOrder = planInOrder(before, after);
  return tryPlans(Effort::Plain) || tryPlans(Effort::Equalities) ||
         (closesFirst && closeLoops(shortLoop)) || test(thorough) ||
         realign(/*sourceLeads=*/false) ||
         (!closesFirst && closeLoops(shortLoop)) || unroll({2, 3}) ||
         (inOrder && relate(*inOrder)) || realign(/*sourceLeads=*/true) ||
         relateByCases() || searchDeep() || closeLoops(longLoop) ||
         unroll({5, 9}) || tryAgain();
}

void Prover::giveUp() {
  constexpr unsigned fewestSteps = 3;
  Judgement &judgement = proof.judgement = tested;
  if (tested.verdict == Verdict::Unsupported)
    return;
  if (obstacle.empty())
    obstacle = session.getRefusal();
  if (hasPassed(deadline) && obstacle != outOfTime)
    obstacle += (obstacle.empty() ? "" : ", and ") + outOfTime.str();
  judgement.reason = "no proof: " + obstacle + "; ";
  if (stepsCompared >= fewestSteps && tested.inputs) {
    judgement.verdict = Verdict::Bounded;
    judgement.reason +=
        formatv("no difference in runs of up to {0} iteration{1}",
                stepsCompared - 2, stepsCompared == fewestSteps ? "" : "s");
    return;
  }
  judgement.reason += tested.reason;
  if (session.getRefusal().empty() || hasPassed(deadline) ||
      tested.verdict != Verdict::Tested)
    judgement.verdict = Verdict::Unknown;
}

Proof Prover::run() {
  if (!decide())
    giveUp();
  return std::move(proof);
}

} // namespace lockstep::prover

lockstep::Proof lockstep::prove(const core::Program &source,
                                const core::Program &target,
                                const ProveOptions &options) {
  return prover::Prover(source, target, options).run();
}
