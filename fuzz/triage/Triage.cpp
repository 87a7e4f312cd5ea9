// Decides how much work each failing case gets, and takes it through the steps.

#include "fuzz/triage/Triage.h"

#include "fuzz/pipeline/Source.h"
#include "fuzz/triage/Group.h"
#include "fuzz/triage/HandOver.h"
#include "fuzz/triage/Reproducer.h"
#include "fuzz/triage/reduce/Reduce.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace std::chrono_literals;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace lockstep {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds fullPassTime = 3s;

struct Cause {
  /// Without programs and files.
  Finding finding;
  std::vector<std::string> ops;
  bool known = false;
  /// The fewest ops that reduction has come to, before the step to scalars.
  unsigned fewestOps = 0;
  /// Not yet in the store.
  uint64_t pendingCount = 0;
};

/// A symptom, and what reducing its cases has brought.
struct Lead {
  Cause *cause = nullptr;
  /// Reductions since the last that found a new cause.
  uint64_t fruitless = 0;
  /// Cases since the last reduction.
  uint64_t passedOver = 0;
  /// The symptom says little more than the pass, so many causes may share it.
  bool broad = false;

  bool isDue() const {
    return passedOver >=
           (broad ? fruitless * fruitless / 16
                  : uint64_t{1} << std::min<uint64_t>(2 * fruitless, 40));
  }
};

/// A curated case lists the causes that turned out to be its own fault too.
bool namesOtherCause(const Finding &known, StringRef cause) {
  auto label = known.labels.find("other_causes");
  if (label == known.labels.end())
    return false;
  auto causes = llvm::expectedToOptional(
      llvm::json::parse<std::vector<std::string>>(label->second));
  return causes && llvm::is_contained(*causes, cause);
}

} // namespace

struct Triage::State {
  State(const Toolkit &toolkit, const PassHost &host, Store &store,
        TriageOptions options);

  bool isWithinShare() const {
    return spent <= (Clock::now() - start + 2s) * options.share;
  }
  Cause &remember(const Finding &stored);
  Triaged report(Triaged::Status status, Cause &cause);
  std::optional<Triaged> recognise(const std::string &symptom);

  /// Finds the one pass, and the pattern, that make the case fail.
  Expected<Examined> diagnose(const Finding &failure);
  /// Sets `cause`.
  Expected<Examined> reduce(const Examined &failing);
  /// Makes what is to be stored; nothing if the case does not replay.
  Expected<std::optional<Finding>> finish(const Examined &reduced);
  Expected<Triaged> process(const Finding &failure, const std::string &symptom);
  bool isKnown(const Finding &finding);
  std::optional<Finding> resolve(const Finding &stored) const;

  Lab lab;
  Store &store;
  TriageOptions options;
  std::map<std::string, Cause> causes;
  llvm::StringMap<Lead> leads;
  /// By pipeline and kind: the cause of the last case, if it was nothing new.
  llvm::StringMap<Cause *> lastRepeats;
  Clock::time_point start = Clock::now();
  Clock::duration spent = {};
};

Triage::State::State(const Toolkit &toolkit, const PassHost &host, Store &store,
                     TriageOptions options)
    : lab(toolkit, host), store(store), options(std::move(options)) {
  lab.passTime = quickPassTime;
}

Cause &Triage::State::remember(const Finding &stored) {
  auto [entry, isNew] = causes.try_emplace(stored.cause);
  Cause &cause = entry->second;
  if (isNew) {
    cause.known = isKnown(stored);
    cause.fewestOps = stored.ops;
  }
  if (auto program = llvm::expectedToOptional(
          parseModule({stored.before}, "", lab.getContext())))
    cause.ops = getTellingOps(**program);
  cause.finding = stored;
  cause.finding.before = cause.finding.after = "";
  cause.finding.files.clear();
  return cause;
}

Triaged Triage::State::report(Triaged::Status status, Cause &cause) {
  return {status, cause.finding, cause.known, cause.ops};
}

std::optional<Triaged> Triage::State::recognise(const std::string &symptom) {
  auto found = leads.find(symptom);
  if (found == leads.end() || (found->second.isDue() && isWithinShare()))
    return std::nullopt;
  Lead &lead = found->second;
  ++lead.passedOver;
  if (!lead.cause)
    return Triaged();
  ++lead.cause->pendingCount;
  return report(Triaged::Status::Recognised, *lead.cause);
}

Expected<Examined> Triage::State::diagnose(const Finding &failure) {
  Expected<Pipeline> pipeline = Pipeline::parse(failure.pipeline);
  if (!pipeline)
    return pipeline.takeError();
  bool isOnePass = pipeline->steps.size() == 1;
  lab.warm(failure);
  Examined failing;
  if (Error error =
          examine(lab, failure, isOnePass ? Depth::Pattern : Depth::Verdict)
              .moveInto(failing))
    return error;
  if (!failing.fault.isFinding())
    return failing;
  if (Error error = shrinkPipeline(lab, failing, /*dropOptions=*/false))
    return error;
  if (isOnePass && failing.finding.pipeline == failure.pipeline)
    return failing;
  lab.warm(failing.finding);
  return examine(lab, failing.finding, Depth::Pattern);
}

Expected<Examined> Triage::State::reduce(const Examined &failing) {
  Examined reduced;
  if (Error error = reduceCase(lab, failing, {.time = options.reduceTime})
                        .moveInto(reduced))
    return error;
  reduced.finding.cause = getCause(reduced);
  return reduced;
}

Expected<std::optional<Finding>>
Triage::State::finish(const Examined &reduced) {
  Examined best = reduced;
  if (Error error = shrinkPipeline(lab, best, /*dropOptions=*/true))
    return error;
  auto scalar = reduceToScalars(lab, best, {.time = options.reduceTime});
  if (!scalar)
    return scalar.takeError();

  llvm::SaveAndRestore patient(
      lab.passTime, lab.host.limits.time == 0ms
                        ? fullPassTime
                        : std::min(fullPassTime, lab.host.limits.time));
  Examined replayed;
  if (Error error =
          replay(lab, scalar->value_or(best).finding, Depth::Divergence)
              .moveInto(replayed))
    return error;
  if (replayed.fault.verdict != reduced.fault.verdict &&
      !replayed.fault.isLike(reduced.fault))
    return std::nullopt;

  Finding finding = std::move(replayed.finding);
  finding.cause = reduced.finding.cause;
  finding.mlirVersion = lab.getMlirVersion();
  recordHost(finding, lab.host);
  Demonstration demonstration;
  if (options.confirm && finding.kind == Verdict::Miscompile)
    demonstration = demonstrate(lab, finding);
  finding.confirmation = demonstration.confirmation;
  addHandOverFiles(finding, demonstration);
  return finding;
}

Expected<Triaged> Triage::State::process(const Finding &failure,
                                         const std::string &givenSymptom) {
  Examined failing;
  if (Error error = diagnose(failure).moveInto(failing))
    return error;
  if (!failing.fault.isFinding())
    return Triaged{.finding = failing.finding};

  const Blame &blame = failing.finding.blame;
  std::string symptom = getSymptom(blame.pass, failing.fault, blame);
  auto alias = [&] {
    if (!givenSymptom.empty())
      leads[givenSymptom] = leads.lookup(symptom);
  };
  if (symptom != givenSymptom)
    if (std::optional<Triaged> triaged = recognise(symptom)) {
      alias();
      return *triaged;
    }
  Lead &lead = leads[symptom];
  lead = {lead.cause, lead.fruitless + 1, 0,
          failing.fault.verdict == Verdict::Miscompile &&
              blame.pattern.empty()};

  Examined reduced;
  if (Error error = reduce(failing).moveInto(reduced))
    return error;
  auto found = causes.find(reduced.finding.cause);
  Cause *cause = found == causes.end() ? nullptr : &found->second;
  // Another process may have stored it.
  if (std::optional<Finding> stored;
      !cause && (stored = store.find(reduced.finding)))
    cause = &remember(*stored);

  Triaged triaged;
  if (!cause || reduced.finding.ops < cause->fewestOps) {
    std::optional<Finding> finding;
    if (Error error = finish(reduced).moveInto(finding))
      return error;
    if (finding) {
      finding->symptoms = {symptom};
      finding->counts = {{options.origin, 1}};
      if (cause)
        finding->counts.clear();
      Expected<Store::Change> change = store.add(*finding);
      if (!change)
        return change.takeError();
      bool isCounted = !cause;
      cause = &remember(*finding);
      cause->fewestOps = reduced.finding.ops;
      cause->pendingCount += !isCounted;
      triaged = report(*change == Store::Change::New ? Triaged::Status::New
                                                     : Triaged::Status::Repeat,
                       *cause);
      triaged.finding = std::move(*finding);
    }
  }
  if (cause && triaged.status == Triaged::Status::Vanished) {
    ++cause->pendingCount;
    triaged = report(Triaged::Status::Repeat, *cause);
  }
  if (cause)
    lead.cause = cause;
  if (triaged.status == Triaged::Status::New)
    lead.fruitless = 0;
  alias();
  return triaged;
}

std::optional<Finding> Triage::State::resolve(const Finding &stored) const {
  std::optional<Pipeline> pipeline =
      llvm::expectedToOptional(resolveStored(lab.host, stored.pipeline));
  if (!pipeline)
    return std::nullopt;
  Finding resolved = stored;
  resolved.pipeline = pipeline->str();
  return resolved;
}

bool Triage::State::isKnown(const Finding &finding) {
  for (Finding &known : options.known) {
    // A case that Lockstep did not write gets its cause when it first matters.
    if (known.cause.empty() && known.kind == finding.kind &&
        StringRef(known.pipeline).contains(finding.blame.pass)) {
      known.cause = "none";
      std::optional<Examined> failing;
      if (std::optional<Finding> resolved = resolve(known))
        failing = llvm::expectedToOptional(diagnose(*resolved));
      if (failing && failing->fault.isFinding())
        if (auto reduced = llvm::expectedToOptional(reduce(*failing)))
          known.cause = reduced->finding.cause;
    }
    if (known.cause == finding.cause || namesOtherCause(known, finding.cause))
      return true;
  }
  return false;
}

Triage::Triage(const Toolkit &toolkit, const PassHost &host, Store &store,
               TriageOptions options)
    : state(std::make_unique<State>(toolkit, host, store, std::move(options))) {
}

Triage::~Triage() = default;

Expected<Triaged> Triage::process(const Finding &failure,
                                  const std::string &symptom) {
  if (!symptom.empty())
    if (std::optional<Triaged> triaged = state->recognise(symptom))
      return *triaged;
  // Even recognising costs a process, and a shallow fault may come up in every
  // tenth case. Past its share of the time, triage only samples such a stream.
  Cause *&last =
      state->lastRepeats[failure.pipeline + getName(failure.kind).str()];
  if (last && symptom.empty() && !state->isWithinShare())
    return state->report(Triaged::Status::Recognised, *last);

  Clock::time_point start = Clock::now();
  Expected<Triaged> triaged = state->process(failure, symptom);
  state->spent += Clock::now() - start;
  last = triaged && triaged->status != Triaged::Status::New &&
                 triaged->status != Triaged::Status::Vanished
             ? &state->causes[triaged->finding.cause]
             : nullptr;
  return triaged;
}

Error Triage::flush() {
  for (Cause &cause : llvm::make_second_range(state->causes)) {
    if (!cause.pendingCount)
      continue;
    // The user may have deleted a finding that they have dealt with.
    if (llvm::sys::fs::exists(state->store.getFolder(cause.finding.name)))
      if (Error error = state->store.count(
              cause.finding.name, state->options.origin, cause.pendingCount))
        return error;
    cause.pendingCount = 0;
  }
  return Error::success();
}

std::vector<std::string> Triage::findFixed() {
  std::vector<std::string> fixed;
  for (const Finding &known : state->options.known) {
    std::optional<Finding> resolved = state->resolve(known);
    if (!resolved || known.flaky)
      continue;
    state->lab.warm(*resolved);
    std::optional<Examined> examined = llvm::expectedToOptional(
        examine(state->lab, *resolved, Depth::Verdict));
    if (examined && llvm::is_contained({Verdict::Tested, Verdict::Unchanged,
                                        Verdict::Rejected},
                                       examined->fault.verdict))
      fixed.push_back(known.name);
  }
  return fixed;
}

} // namespace lockstep
