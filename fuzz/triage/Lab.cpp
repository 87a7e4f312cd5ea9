// Runs a pipeline on a case, and says how the case fared.

#include "fuzz/triage/Lab.h"

#include "fuzz/pipeline/Source.h"
#include "fuzz/triage/Group.h"
#include "fuzz/triage/Trace.h"
#include "oracle/interpret/Json.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/SaveAndRestore.h"

#include <csignal>
#include <sys/resource.h>
#include <sys/time.h>

using namespace mlir;
using llvm::Expected;

namespace lockstep {

/// A context never frees what it interns, so it serves only so many cases.
static constexpr unsigned casesPerContext = 2000;
/// The signals by which a `TimeLimit` ends a process.
static constexpr int outOfTime = SIGVTALRM, outOfTimeAndSwollen = SIGUSR2;
/// A pass that is out of time is said to be out of memory if it has grown by
/// this much, each second: it would meet that default limit first.
static constexpr int64_t swollenKiB = 400 << 10;

MLIRContext &Lab::getContext() {
  if (!context)
    context = toolkit.makeContext();
  return *context;
}

void Lab::warm(const Finding &finding) {
  if (++timesWarmed % casesPerContext == 0)
    context.reset();
  llvm::consumeError(
      parseModule({finding.before}, "", getContext()).takeError());
  std::optional<Pipeline> pipeline =
      llvm::expectedToOptional(Pipeline::parse(finding.pipeline));
  if (host.opt || !pipeline || pipeline->bare)
    return;
  if (auto runner = llvm::expectedToOptional(
          PassRunner::create(*pipeline, getContext()))) {
    DialectRegistry needed;
    (*runner)->getPassManager().getDependentDialects(needed);
    context->appendDialectRegistry(needed);
    for (StringRef dialect : needed.getDialectNames())
      context->getOrLoadDialect(dialect);
  }
}

std::string Lab::getMlirVersion() const {
  return host.opt ? host.opt->getVersion().str() : LLVM_VERSION_STRING;
}

Fault Fault::of(const PassFailure &failure) {
  return {.verdict = failure.verdict,
          .manner = getManner(failure),
          .reason = failure.message,
          .frames = failure.frames};
}

Fault Fault::of(const Death &death) {
  if (death.signal == outOfTime)
    return of(Death{.cause = Death::Cause::Hang});
  if (death.signal == outOfTimeAndSwollen)
    return of(Death{.cause = Death::Cause::OutOfMemory});
  Verdict verdict =
      death.cause == Death::Cause::Hang ? Verdict::Hang : Verdict::Crash;
  return of(PassFailure{verdict, death.describe(), death.frames});
}

Fault Fault::of(Judgement judgement) {
  return {.verdict = judgement.verdict,
          .manner = getManner(judgement),
          .reason = std::move(judgement.reason),
          .needs = judgement.needs,
          .counterexample = std::move(judgement.counterexample)};
}

bool Fault::isRunaway() const { return manner == runaway; }

bool Fault::isLike(const Fault &other) const {
  if (isRunaway() || other.isRunaway())
    return manner == other.manner;
  return verdict == other.verdict &&
         (manner == other.manner || other.manner == erraticCrash);
}

static CheckOptions getCheckOptions(const Lab &lab, const Finding &setting) {
  CheckOptions options;
  options.indexWidth = setting.indexWidth;
  options.compare.assumed = setting.assumed;
  if (lab.host.opt)
    options.outsideDialects = &lab.host.opt->getDialects();
  return options;
}

Trial::Trial(Lab &lab, const Finding &setting, Transformer transformer)
    : lab(lab), translation(lab.toolkit.semantics, setting.indexWidth),
      transformer(std::move(transformer)),
      checker(lab.toolkit.semantics, getCheckOptions(lab, setting)) {}

Expected<std::unique_ptr<Trial>> Trial::create(Lab &lab,
                                               const Finding &setting) {
  Expected<Pipeline> pipeline = Pipeline::parse(setting.pipeline);
  if (!pipeline)
    return pipeline.takeError();
  auto transformer = Transformer::create(lab.host, *pipeline, lab.getContext());
  if (!transformer)
    return transformer.takeError();
  std::unique_ptr<Trial> trial(
      new Trial(lab, setting, std::move(*transformer)));
  if (lab.host.lower)
    if (llvm::Error error =
            Transformer::create(lab.host, *lab.host.lower, lab.getContext())
                .moveInto(trial->lowering))
      return error;
  return trial;
}

Expected<std::vector<Transformed>>
Trial::transform(ArrayRef<ModuleOp> modules, std::chrono::milliseconds limit) {
  if (lab.host.opt)
    return transformer.runAll(modules);
  TimeLimit timeLimit(limit);
  llvm::SaveAndRestore running(*inPass, true);
  return transformer.runAll(modules);
}

ModuleOp Trial::lower(ModuleOp module, OwningOpRef<ModuleOp> &owner) {
  if (!lowering)
    return module;
  std::optional<Transformed> lowered =
      llvm::expectedToOptional(lowering->run(module));
  owner = lowered && !lowered->failure ? std::move(lowered->after) : nullptr;
  return *owner;
}

std::optional<Judgement> Trial::setSource(ModuleOp module, StringRef function) {
  module = lower(module, loweredSource);
  if (!module)
    return Judgement{Verdict::Unsupported, "the source cannot be lowered"};
  FunctionOpInterface source = findFunction(module, function);
  if (!source || source.isExternal())
    return Judgement{Verdict::Error, ("there is no @" + function).str()};
  return checker.setSource(source);
}

Fault Trial::judge(ModuleOp before, ModuleOp after, StringRef function,
                   const Input *hint, unsigned inputs) {
  if (std::optional<Judgement> failure = setSource(before, function))
    return Fault::of(std::move(*failure));
  OwningOpRef<ModuleOp> loweredTarget;
  after = lower(after, loweredTarget);
  FunctionOpInterface target = after ? findFunction(after, function) : nullptr;
  if (!target || target.isExternal())
    return {.verdict = Verdict::Unsupported,
            .reason = "the function is gone after the pipeline"};

  SmallVector<Input, 1> first;
  if (hint) {
    fitInput(first.emplace_back(*hint), checker.getSource());
    if (errorToBool(checkInput(first.front(), getSignature())))
      first.clear();
  }
  CompareOptions &compare = checker.options.compare;
  llvm::SaveAndRestore<ArrayRef<Input>> withHint(compare.first, first);
  compare.inputs = inputs;
  return Fault::of(checker.checkTarget(target).judgement);
}

Expected<std::optional<Input>> Trial::loadInput(const Finding &finding,
                                                ModuleOp before) {
  if ((finding.input.empty() && finding.args.empty()) ||
      setSource(before, finding.function))
    return std::nullopt;
  if (finding.input.empty())
    return parseArguments(finding.args, getSignature());
  Expected<llvm::json::Value> stored = llvm::json::parse(finding.input);
  if (!stored)
    return stored.takeError();
  return lockstep::loadInput(*stored, checker.getSource());
}

void Trial::limitSteps(uint64_t steps) {
  CompareOptions &compare = checker.options.compare;
  compare.stepsPerInput = 2 * steps + 5'000;
  compare.totalSteps = 2 * compare.stepsPerInput;
}

namespace {
struct Usage {
  int64_t microseconds, waits, peakKiB;

  static Usage measure() {
    rusage usage = {};
    getrusage(RUSAGE_SELF, &usage);
    return {(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1'000'000 +
                usage.ru_utime.tv_usec + usage.ru_stime.tv_usec,
            usage.ru_nvcsw, usage.ru_maxrss};
  }
};
} // namespace

static Usage usageAtStart, usageAtLastTick;
static volatile sig_atomic_t idleTicks;

static void stopProcess(int) {
  Usage now = Usage::measure();
  int64_t seconds =
      (now.microseconds - usageAtStart.microseconds + 500'000) / 1'000'000;
  bool swollen = now.peakKiB - usageAtStart.peakKiB >
                 swollenKiB * std::max<int64_t>(seconds, 1);
  int signal = swollen ? outOfTimeAndSwollen : outOfTime;
  std::signal(signal, SIG_DFL);
  raise(signal);
}

/// A process that is only kept from running, by others, never chose to wait.
static void noteTick(int) {
  Usage before = std::exchange(usageAtLastTick, Usage::measure());
  bool slept = usageAtLastTick.waits > before.waits &&
               usageAtLastTick.microseconds - before.microseconds < 5'000;
  idleTicks = slept ? idleTicks + 1 : 0;
  if (idleTicks == 2)
    stopProcess(0);
}

void TimeLimit::set(std::chrono::milliseconds limit) {
  auto toTime = [](std::chrono::milliseconds time) {
    return timeval{time.count() / 1000, time.count() % 1000 * 1000};
  };
  itimerval processor = {{}, toTime(limit)}, clock = {};
  if (limit.count()) {
    usageAtStart = usageAtLastTick = Usage::measure();
    idleTicks = 0;
    std::signal(SIGPROF, stopProcess);
    std::signal(SIGALRM, noteTick);
    timeval tick = toTime(std::max(limit / 2, std::chrono::milliseconds(100)));
    clock = {tick, tick};
  }
  setitimer(ITIMER_PROF, &processor, nullptr);
  setitimer(ITIMER_REAL, &clock, nullptr);
}

std::string formatStoredInput(const Input &input) {
  return llvm::formatv("{0}", storeInput(input));
}

} // namespace lockstep
