// Drives the search in child processes. One child tries candidates until one
// kills it; the next takes up the search at the following candidate. Where the
// fault is a crash or a hang, it is that death which accepts a candidate.

#include "fuzz/triage/reduce/Reduce.h"

#include "fuzz/pipeline/SharedMemory.h"
#include "fuzz/pipeline/Source.h"
#include "fuzz/triage/Blame.h"
#include "fuzz/triage/Group.h"
#include "fuzz/triage/Shape.h"
#include "fuzz/triage/reduce/Edits.h"
#include "fuzz/triage/reduce/Search.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace std::chrono_literals;
using llvm::Error;
using llvm::Expected;

namespace lockstep {
namespace {

using reduce::Candidate;
using Clock = std::chrono::steady_clock;

constexpr unsigned inputsPerCandidate = 12;
/// Of candidates that share one process of an outside program.
constexpr size_t maxBatch = 32;
/// Of children in a row that die outside any pass, in Lockstep's own code.
constexpr unsigned maxOwnDeaths = 200;

/// A candidate as text.
struct Version {
  std::string program, function, input;

  static Version of(const Candidate &candidate) {
    return {printModule(candidate.getModule()), candidate.getFunction(),
            candidate.rules.keepEntry ? formatStoredInput(candidate.input)
                                      : ""};
  }
  void send(Channel &channel, StringRef tag) const {
    channel.send((tag + "\n" + function + "\n" + input + "\n" + program).str());
  }
  static std::pair<StringRef, Version> receive(StringRef message) {
    SmallVector<StringRef, 4> parts;
    message.split(parts, '\n', 3);
    parts.resize(4);
    return {parts[0], {parts[3].str(), parts[1].str(), parts[2].str()}};
  }
  Finding applyTo(Finding finding) const {
    finding.before = program;
    finding.function = function;
    finding.input = input;
    finding.args.clear();
    return finding;
  }
};

struct Progress {
  reduce::Cursor cursor;
  bool inPass = false;
  /// The first step, to an entry over scalars, is yet to be tried.
  bool toScalars = false;
  /// Poison or undefined behaviour has turned out to come of a wrong value.
  bool isWrongValue = false;
  bool mayHaveEmptyLoop = true;
};

/// The search, as it runs in a child.
class Worker {
public:
  Worker(Trial &trial, const Examined &goal, const ReduceOptions &options,
         Progress &progress, Channel &channel)
      : trial(trial), goal(goal), options(options), progress(progress),
        channel(channel), diesOfFault(!trial.lab.host.opt && !options.test &&
                                      (goal.fault.verdict == Verdict::Crash ||
                                       goal.fault.verdict == Verdict::Hang)) {}

  Error run(const Finding &start, Clock::time_point deadline);

private:
  Expected<Candidate> load(const Finding &start);
  bool isDefined(Candidate &candidate);
  bool failsAlike(Candidate &candidate, Transformed &output);
  /// The first of them that has the fault, or null.
  Expected<Candidate *> findFailing(MutableArrayRef<Candidate> candidates);
  void announce(const Candidate &best);

  Trial &trial;
  const Examined &goal;
  const ReduceOptions &options;
  Progress &progress;
  Channel &channel;
  bool diesOfFault;
  bool mustBeDefined = false;
  unsigned unknownsAtStart = 0;
};

Expected<Candidate> Worker::load(const Finding &start) {
  MLIRContext &context = trial.lab.getContext();
  auto module = parseModule({start.before}, "", context);
  if (!module)
    return module.takeError();
  Expected<std::optional<Input>> input = trial.loadInput(start, **module);
  if (!input)
    return input.takeError();
  return Candidate(std::move(*module), start.function, input->value_or(Input()),
                   {goal.fault.differs(), options.scalarsOnly});
}

bool Worker::isDefined(Candidate &candidate) {
  ModuleOp module = candidate.getModule();
  return !candidate.entry ||
         trial.judge(module, module, candidate.getFunction(), &candidate.input,
                     1)
                 .verdict != Verdict::Vacuous;
}

bool Worker::failsAlike(Candidate &candidate, Transformed &output) {
  std::string function = candidate.getFunction();
  if (output.failure.has_value() == goal.fault.differs() ||
      (!output.failure && isUnchanged({function, candidate.entry,
                                       findFunction(*output.after, function)})))
    return false;
  Fault fault =
      output.failure
          ? Fault::of(*output.failure)
          : trial.judge(candidate.getModule(), *output.after, function,
                        &candidate.input,
                        progress.cursor.settled ? inputsPerCandidate : 1);
  bool isWrongValue =
      fault.verdict == goal.fault.verdict && fault.manner == wrongValue;
  if (isWrongValue ? progress.cursor.settled && !progress.isWrongValue
                   : progress.isWrongValue || !fault.isLike(goal.fault))
    return false;
  if (options.needsNoHint &&
      trial.judge(candidate.getModule(), *output.after, function, nullptr,
                  CompareOptions().inputs)
              .verdict != fault.verdict)
    return false;
  if (fault.counterexample)
    candidate.input = fault.counterexample->input;
  const std::string &pattern = goal.finding.blame.pattern;
  if (!pattern.empty() && fault.verdict != Verdict::Conditional &&
      blamePattern(trial, candidate.getModule(), function, fault).pattern !=
          pattern)
    return false;
  // A value from nowhere could be anything, so it would excuse any output.
  if (fault.counterexample &&
      reduce::countUnknowns(candidate.getModule()) > unknownsAtStart)
    return false;
  if (fault.counterexample) {
    // So many passes mishandle an empty loop that making one would swap faults.
    bool isEmpty = hasEmptyLoop(trial.lab.toolkit.semantics, candidate.entry,
                                candidate.input);
    if (isEmpty && !progress.mayHaveEmptyLoop)
      return false;
    progress.mayHaveEmptyLoop = isEmpty;
  }
  progress.isWrongValue = isWrongValue;
  return true;
}

Expected<Candidate *> Worker::findFailing(MutableArrayRef<Candidate> batch) {
  SmallVector<Candidate *> tried;
  SmallVector<ModuleOp> modules;
  for (Candidate &candidate : batch) {
    if (options.test) {
      if (options.test(printModule(candidate.getModule())))
        return &candidate;
    } else if (!mustBeDefined || isDefined(candidate)) {
      tried.push_back(&candidate);
      modules.push_back(candidate.getModule());
    }
  }
  if (tried.empty())
    return nullptr;
  if (diesOfFault)
    Version::of(*tried.front()).send(channel, "trying");
  // Each step towards a hang costs the whole limit, so the limit is short; the
  // result is examined under the full one.
  std::chrono::milliseconds limit = (goal.fault.isRunaway() ? 40ms : 300ms) +
                                    reduce::countOps(modules.front()) * 1ms;
  auto outputs = trial.transform(modules, limit);
  if (!outputs)
    return outputs.takeError();
  for (auto [candidate, output] : llvm::zip(tried, *outputs))
    if (!diesOfFault && failsAlike(*candidate, output))
      return candidate;
  return nullptr;
}

void Worker::announce(const Candidate &best) {
  Version version = Version::of(best);
  version.send(channel, "best");
  if (options.onProgress)
    options.onProgress(version.program);
}

Error Worker::run(const Finding &start, Clock::time_point deadline) {
  ScopedDiagnosticHandler quiet(&trial.lab.getContext(), [](Diagnostic &) {});
  Expected<Candidate> first = load(start);
  if (!first) {
    // The best so far does not survive printing; an earlier one will be used.
    llvm::consumeError(first.takeError());
    return Error::success();
  }
  trial.limitSteps(goal.steps);
  unknownsAtStart = reduce::countUnknowns(first->getModule());
  if (goal.fault.differs())
    progress.mayHaveEmptyLoop =
        hasEmptyLoop(trial.lab.toolkit.semantics, first->entry, first->input);
  if (trial.lab.host.opt && goal.fault.isRunaway())
    trial.lab.host.opt->lowerTimeLimit(1s);
  mustBeDefined = !goal.fault.differs() && !options.test && isDefined(*first);
  // A smaller constant could turn a hang into a mere delay.
  bool keepConstants = goal.fault.isRunaway();
  std::optional<reduce::Search> search;
  search.emplace(std::move(*first), progress.cursor, trial.translation,
                 keepConstants);

  if (progress.toScalars) {
    Candidate scalar = search->copyBest();
    if (failed(reduce::makeEntryScalar(scalar)))
      return Error::success();
    scalar.tidy();
    if (failed(verify(scalar.getModule())))
      return Error::success();
    Expected<Candidate *> failing = findFailing(scalar);
    if (!failing || !*failing)
      return failing.takeError();
    progress.toScalars = false;
    announce(scalar);
    search.emplace(std::move(scalar), progress.cursor, trial.translation,
                   keepConstants);
  }

  for (size_t batchSize = 1; Clock::now() < deadline;) {
    std::vector<Candidate> batch;
    std::vector<reduce::Cursor> cursors;
    while (batch.size() < batchSize) {
      std::optional<Candidate> candidate = search->next();
      if (!candidate)
        break;
      batch.push_back(std::move(*candidate));
      cursors.push_back(progress.cursor);
    }
    if (batch.empty())
      break;
    Expected<Candidate *> failing = findFailing(batch);
    if (!failing)
      return failing.takeError();
    if (*failing)
      progress.cursor = cursors[*failing - batch.data()];
    if (*failing && search->accept(**failing)) {
      progress.cursor.noteSuccess();
      announce(search->getBest());
    }
    // A batch that crashes is taken apart again, so it pays only after misses.
    if (trial.lab.host.opt && !options.test)
      batchSize = *failing ? (goal.fault.differs() ? 8 : 2)
                           : std::min(2 * batchSize, maxBatch);
  }
  return Error::success();
}

/// Every best so far, from the first improvement on.
Expected<std::vector<Version>> search(Lab &lab, const Examined &goal,
                                      const ReduceOptions &options,
                                      bool toScalars) {
  lab.warm(goal.finding);
  lab.getContext().loadDialect<arith::ArithDialect, cf::ControlFlowDialect>();
  Clock::time_point deadline = options.time == 0ms
                                   ? Clock::time_point::max()
                                   : Clock::now() + options.time;
  Limits limits = {options.time == 0ms || lab.host.opt || options.test
                       ? 0ms
                       : options.time + 10s,
                   options.test ? 0 : lab.host.limits.memory};
  Shared<Progress> progress;
  *progress = {.cursor = {.settled = toScalars || !goal.fault.differs()},
               .toScalars = toScalars,
               .isWrongValue = goal.fault.manner == wrongValue};
  std::vector<Version> versions;
  for (unsigned ownDeaths = 0;
       ownDeaths < maxOwnDeaths && Clock::now() < deadline;) {
    Finding start =
        versions.empty() ? goal.finding : versions.back().applyTo(goal.finding);
    auto work = [&](Channel &channel) {
      Expected<std::unique_ptr<Trial>> trial = Trial::create(lab, start);
      if (trial)
        (*trial)->inPass = &progress->inPass;
      if (Error error = trial
                            ? Worker(**trial, goal, options, *progress, channel)
                                  .run(start, deadline)
                            : trial.takeError())
        Version{toString(std::move(error))}.send(channel, "error");
    };
    progress->inPass = false;
    Isolated isolated = isolate(work, limits);

    std::optional<Version> trying;
    for (StringRef message : isolated.messages) {
      auto [tag, version] = Version::receive(message);
      if (tag == "error")
        return llvm::createStringError(version.program);
      if (tag == "best")
        versions.push_back(std::move(version));
      else
        trying = std::move(version);
    }
    if (!isolated.death)
      break;
    ownDeaths = progress->inPass ? 0 : ownDeaths + 1;
    if (trying && progress->inPass &&
        Fault::of(*isolated.death).isLike(goal.fault)) {
      if (!std::exchange(progress->toScalars, false))
        progress->cursor.noteSuccess();
      if (options.onProgress)
        options.onProgress(trying->program);
      versions.push_back(std::move(*trying));
    }
    if (progress->toScalars)
      break;
  }
  return versions;
}

/// The latest version that fails alike in a process of its own. A pass that
/// corrupts memory may have made later ones fail only where they were tried.
Expected<std::optional<Examined>> confirmLatest(Lab &lab, const Examined &goal,
                                                ArrayRef<Version> versions,
                                                const ReduceOptions &options) {
  for (size_t back = 1; back <= versions.size(); back *= 2) {
    const Version &version = versions[versions.size() - back];
    Finding finding = version.applyTo(goal.finding);
    if (options.test)
      return Examined{goal.fault, finding};
    Expected<Examined> examined = examine(lab, finding, Depth::Divergence);
    if (examined && examined->fault.isLike(goal.fault))
      examined->fault.manner = goal.fault.manner;
    if (!examined || examined->fault.isLike(goal.fault) ||
        examined->fault.isLike({goal.fault.verdict, wrongValue.str()}))
      return examined;
  }
  return std::nullopt;
}

} // namespace

Expected<Examined> reduceCase(Lab &lab, const Examined &failing,
                              const ReduceOptions &options) {
  Examined goal = failing;
  if (isErratic(lab, failing))
    goal.fault.manner = erraticCrash;
  auto versions = search(lab, goal, options, /*toScalars=*/false);
  if (!versions)
    return versions.takeError();
  auto reduced = confirmLatest(lab, goal, *versions, options);
  if (!reduced)
    return reduced.takeError();
  if (*reduced || !goal.fault.differs())
    return reduced->value_or(goal);
  // It was as small as can be, but has yet to be examined to the full depth.
  Expected<Examined> examined = examine(lab, goal.finding, Depth::Divergence);
  return examined && !examined->fault.isLike(goal.fault) ? goal
                                                         : std::move(examined);
}

Expected<std::optional<Examined>>
reduceToScalars(Lab &lab, const Examined &reduced, ReduceOptions options) {
  auto module = parseModule({reduced.finding.before}, "", lab.getContext());
  if (!module)
    return module.takeError();
  FunctionOpInterface entry = findFunction(**module, reduced.finding.function);
  // Only a miscompile needs to be called.
  if (!entry || !reduced.fault.differs() || reduce::hasScalarSignature(entry))
    return reduced;
  *module = nullptr;

  options.scalarsOnly = true;
  options.onProgress = nullptr;
  auto versions = search(lab, reduced, options, /*toScalars=*/true);
  if (!versions)
    return versions.takeError();
  auto scalar = confirmLatest(lab, reduced, *versions, options);
  if (scalar && *scalar &&
      (*scalar)->finding.ops > std::max(reduced.finding.ops + 3, 14u))
    return std::nullopt;
  return scalar;
}

} // namespace lockstep
