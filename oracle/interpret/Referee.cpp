// Rules on one input. A difference becomes a fault only once every freedom of
// the source, and every assumption, has failed to explain it.

#include "oracle/interpret/Referee.h"

#include "oracle/core/Disputed.h"
#include "oracle/interpret/ExactSums.h"

#include "llvm/ADT/STLExtras.h"

using namespace lockstep::core;

namespace lockstep {

using Status = Outcome::Status;
using RulingKind = Ruling::Kind;

/// With more free choices than this, not all combinations are tried.
static constexpr unsigned mostChoices = 6;

void Referee::load(const Program &newSource, const Program &newTarget,
                   const CompareOptions &options) {
  before.load(*(source = &newSource));
  after.load(*(target = &newTarget));
  sourceOptions.otherGlobals = target->globals;
  targetOptions.otherGlobals = source->globals;
  assumed = options.assumed;
  mostSteps = options.stepsPerInput;
}

const Outcome &Referee::runSource(const Input &input, uint64_t steps) {
  sourceOptions.steps = steps;
  return before.run(input, sourceOptions);
}

Ruling Referee::rule(const Input &input, const Outcome &want) {
  if (want.status == Status::Unsupported)
    return {RulingKind::OverLimit, want.reason.str()};
  // Up to its last event, which might not return, an undefined run is binding.
  bool isDefined = want.isDefined();
  if (!isDefined && (want.status != Status::Undefined || want.events.empty()))
    return {RulingKind::Discarded};

  // Vectorising a short loop, or emulating an op, can multiply the work.
  targetOptions.steps = 8 * want.steps + mostSteps;
  targetOptions.reverseParallel = input.seed & 2;
  const Outcome *got = &after.run(input, targetOptions);
  if (got->status == Status::Timeout) {
    RunOptions watchful = targetOptions;
    watchful.detectEndless = true;
    watchful.steps = std::min<uint64_t>(watchful.steps, 1 << 22);
    got = &after.run(input, watchful);
  }
  if (got->status == Status::Timeout || got->status == Status::Unsupported) {
    if (!isDefined)
      return {RulingKind::Discarded};
    if (got->status == Status::Unsupported)
      return {RulingKind::OverLimit, got->reason.str()};
    return {RulingKind::Unfinished,
            "the program after the pass spent its step budget"};
  }

  std::optional<Difference> difference =
      findDifference({*source, want}, {*target, *got});
  if (!difference)
    return {isDefined ? RulingKind::Agrees : RulingKind::Discarded};
  Ruling ruling = appeal(
      *difference, {difference->broke, difference->result, input, want, *got});
  if (!isDefined && ruling.kind < RulingKind::Conditional)
    ruling.kind = RulingKind::Discarded;
  return ruling;
}

/// A registered op with no semantics that `own` has and `other` lacks.
static const External *findOnlyIn(const Program &own, const Program &other) {
  for (const External &external : own.externals)
    if (external.registered &&
        llvm::none_of(other.externals, [&](const External &candidate) {
          return candidate.name == external.name;
        }))
      return &external;
  return nullptr;
}

Ruling Referee::appeal(const Difference &difference, Counterexample found) {
  // A changed choice may lead down a longer path.
  sourceOptions.steps = 8 * found.want.steps + 10'000;
  uint32_t doubts = difference.doubts;
  // An op that the pass replaced may have been undefined on this input too.
  if (difference.broke == Counterexample::Broke::Definedness &&
      findOnlyIn(*source, *target))
    doubts |= Guessed;
  if (doubts & Guessed)
    return {RulingKind::Unsupported,
            findRegisteredExternal() + " has no semantics"};
  if (std::string name = findChangedDeclaration(); !name.empty())
    return {RulingKind::Unsupported,
            name +
                " has no body, and the pass declared it or changed its type"};
  if (difference.broke == Counterexample::Broke::Definedness &&
      isDisputed(found.got.reason))
    return {RulingKind::Undecided, difference.description};
  if (doubts & Arbitrary)
    return {RulingKind::Undecided,
            "a result depends on a value that is not specified"};
  if (std::optional<Ruling> ruling = tryOtherChoices(found, doubts))
    return *ruling;
  if (found.want.unordered && isOrderDependent(found))
    return {RulingKind::Undecided,
            "a result depends on the order of a parallel loop"};
  if ((doubts & Inexact) && isWithinTolerance(found))
    return {RulingKind::Agrees};

  // An input that breaks an assumption is left out when that is made.
  Assumptions broken =
      (found.want.broken & NoAlias) | (found.got.broken & NoIndexOverflow);
  if (broken & assumed)
    return {RulingKind::Discarded};
  Assumptions needs = broken & NoIndexOverflow ? NoIndexOverflow : broken;
  if (!needs && found.got.reason == branchOnPoisonReason &&
      agreesBranchingOnPoison(found))
    needs = SpeculatedPoison;
  if (!needs && agreesWithExactSums(found.input, !(doubts & Inexact))) {
    if (found.want.unordered || (doubts & Inexact))
      return {RulingKind::Agrees};
    needs = Reassociation;
  }
  if (needs & assumed)
    return {RulingKind::Agrees};
  return {needs ? RulingKind::Conditional : RulingKind::Fault,
          difference.description, needs, std::move(found)};
}

std::optional<Ruling> Referee::tryOtherChoices(const Counterexample &found,
                                               uint32_t doubts) {
  unsigned choices = found.want.choices;
  if (choices == 0)
    return std::nullopt;
  RunOptions options = sourceOptions;
  for (uint64_t bits = 0; bits >> std::min(choices, mostChoices) == 0; ++bits) {
    options.choices = bits;
    const Outcome &other = before.run(found.input, options);
    if (other.status != found.want.status && !other.isDefined())
      return Ruling{RulingKind::Discarded};
    if (refines(other, found.got))
      return Ruling{RulingKind::Agrees};
    choices = std::max(choices, other.choices);
  }
  // Choices are not combined with the other freedoms.
  if ((doubts & Chosen) &&
      (choices > mostChoices || doubts != Chosen || found.want.unordered))
    return Ruling{RulingKind::Undecided,
                  "a result depends on too many free choices"};
  return std::nullopt;
}

bool Referee::isOrderDependent(const Counterexample &found) {
  RunOptions options = sourceOptions;
  options.reverseParallel = true;
  const Outcome &reversed = before.run(found.input, options);
  // Events answer by their place in the trace, so reversal may not show on
  // them.
  return !found.want.events.empty() || !reversed.isDefined() ||
         findDifference({*source, found.want}, {*source, reversed}) ||
         findDifference({*source, reversed}, {*source, found.want});
}

bool Referee::isWithinTolerance(const Counterexample &found) {
  constexpr unsigned runs = 10;
  RunOptions options = sourceOptions;
  std::vector<Outcome> perturbed;
  for (options.perturbation = 1; options.perturbation <= runs;
       ++options.perturbation) {
    const Outcome &other =
        perturbed.emplace_back(before.run(found.input, options));
    if (other.status != found.want.status ||
        other.events.size() != found.want.events.size())
      return true;
  }
  return !findDifference({*source, found.want}, {*target, found.got},
                         perturbed);
}

bool Referee::agreesWithExactSums(const Input &input, bool butForInexact) {
  ExactSums sums;
  RunOptions first = sourceOptions, second = targetOptions;
  first.exactSums = second.exactSums = &sums;
  first.steps *= 4;
  second.steps *= 4;
  const Outcome &want = before.run(input, first);
  if (!want.isDefined())
    return false;
  // An exact difference is preferred, so an inexact one means there is no
  // other.
  std::optional<Difference> left =
      findDifference({*source, want}, {*target, after.run(input, second)});
  return !left || (butForInexact && (left->doubts & Inexact));
}

bool Referee::agreesBranchingOnPoison(const Counterexample &found) {
  RunOptions options = targetOptions;
  options.branchOnPoison = true;
  unsigned choices = 1;
  for (uint64_t bits = 0; bits >> std::min(choices, mostChoices) == 0; ++bits) {
    // Repeats the pattern for the choices that are not enumerated.
    options.choices = bits * 0x1041041041041041;
    const Outcome &got = after.run(found.input, options);
    if (!refines(found.want, got))
      return false;
    choices = std::max(choices, got.choices);
  }
  return true;
}

/// The pass knows what such a function does, and Lockstep does not.
std::string Referee::findChangedDeclaration() const {
  auto same = [](llvm::ArrayRef<Port> lhs, llvm::ArrayRef<Port> rhs) {
    return llvm::equal(lhs, rhs, std::mem_fn(&Port::sameType));
  };
  for (const External &rhs : target->externals) {
    if (!llvm::is_contained(target->declarations, rhs.name))
      continue;
    if (!llvm::is_contained(source->declarations, rhs.name))
      return rhs.name;
    for (const External &lhs : source->externals)
      if (lhs.name == rhs.name &&
          !(same(lhs.signature.arguments, rhs.signature.arguments) &&
            same(lhs.signature.results, rhs.signature.results)))
        return lhs.name;
  }
  return "";
}

/// Prefers an op that only one of the programs has.
std::string Referee::findRegisteredExternal() const {
  const Program none;
  for (auto [own, other] :
       {std::pair(target, source), {source, target}, {source, &none}})
    if (const External *external = findOnlyIn(*own, *other))
      return external->name;
  return "an op";
}

} // namespace lockstep
