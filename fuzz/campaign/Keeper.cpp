// Forks a job's workers, buries them, and triages what they find.

#include "fuzz/campaign/Engine.h"
#include "fuzz/campaign/Watch.h"
#include "fuzz/campaign/Worker.h"
#include "fuzz/pipeline/Source.h"
#include "fuzz/triage/Triage.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"

#include <csignal>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace lockstep {
namespace {

/// Runs within libFuzzer's first callback, so that each worker starts with
/// libFuzzer ready: the worker is the fork that returns from that callback.
class Keeper : public EngineClient {
public:
  Keeper(Job &job, Link supervisor);

  void test(StringRef input) override {
    if (worker)
      worker->test(input);
    else
      keep();
  }
  void mutate(StringRef input, unsigned, SmallVectorImpl<char> &next) override {
    job.source.next(input, next);
  }

private:
  void keep();
  std::optional<Death> attend(Fork &fork);
  void serve(const Message &message, const Link &workerLink);
  void bury(const Death &death);
  void buryInPass(const Death &death, const Case &input);
  bool isPassToBlame(const Death &death);
  void buryInOwnCode(const Death &death);
  bool canAffordSlowTriage() const;
  Finding describe(const Case &input, Verdict kind);
  Triaged::Status examine(const Finding &failure, const std::string &symptom);
  void noteOnce(const Twine &text);
  [[noreturn]] void fail(const Twine &reason);
  [[noreturn]] void finish();

  Job &job;
  Commons &commons;
  Breadcrumb &breadcrumb;
  Link supervisor;
  Harness harness;
  Triage triage;
  std::optional<Caps> caps;
  std::optional<Worker> worker;
  StringSet<> noted;
  double lastFlush = getTime();
};

} // namespace

/// How long a restart takes, with the page faults that follow it.
static constexpr double restartSeconds = 0.01;
static constexpr off_t maxLogSize = 1 << 20;

static TriageOptions getTriageOptions(const Job &job) {
  TriageOptions options;
  options.origin = formatv("{0}-{1}", job.commons.name, job.index);
  options.known = job.commons.options.known;
  return options;
}

Keeper::Keeper(Job &job, Link supervisor)
    : job(job), commons(job.commons), breadcrumb(*job.breadcrumb),
      supervisor(std::move(supervisor)),
      harness(commons.toolkit, commons.host, commons.plan,
              commons.options.check, commons.options.feedback, breadcrumb),
      triage(commons.toolkit, commons.host, commons.store,
             getTriageOptions(job)) {
  if (Error error = harness.warmUp())
    fail(toString(std::move(error)));
}

void Keeper::fail(const Twine &reason) {
  supervisor.send({Message::Kind::Fatal, {reason.str()}});
  consumeError(triage.flush());
  _exit(0);
}

void Keeper::finish() {
  if (Error error = triage.flush())
    fail(toString(std::move(error)));
  _exit(0);
}

void Keeper::noteOnce(const Twine &text) {
  if (noted.insert(text.str()).second)
    supervisor.send({Message::Kind::Note, {text.str()}});
}

static void clearLog() { std::ignore = ftruncate(STDERR_FILENO, 0); }

static std::string readLog() {
  std::string log(std::max<off_t>(0, lseek(STDERR_FILENO, 0, SEEK_END)), 0);
  log.resize(
      std::max<ssize_t>(0, pread(STDERR_FILENO, log.data(), log.size(), 0)));
  return log;
}

/// Returns only in a worker.
void Keeper::keep() {
  size_t baseline = getResidentBytes(getpid());
  caps.emplace(baseline, commons.host.limits, commons.plan);
  // The keeper's own context grows too, if slowly.
  size_t grown = (baseline + caps->retireBytes) / 2;
  while (!job.isOver() && getResidentBytes(getpid()) < grown) {
    clearLog();
    job.state->retiring = false;
    breadcrumb.enter(Phase::Wait);
    Expected<Fork> fork = Fork::create();
    if (!fork)
      fail(toString(fork.takeError()));
    if (fork->isChild()) {
      supervisor = Link();
      worker.emplace(job, harness, std::move(fork->link));
      return;
    }
    std::optional<Death> death = attend(*fork);
    job.state->workerSeconds += fork->cpuSeconds;
    if (death)
      bury(*death);
  }
  finish();
}

/// Serves the worker until it ends, and says how, unless that was in order.
std::optional<Death> Keeper::attend(Fork &fork) {
  Watch watch(fork.child, job, *caps);
  std::optional<Death::Cause> excess;
  for (double checked = getTime(); !excess;) {
    if (fork.link.waitFor(0.01)) {
      std::optional<Message> message = fork.link.receive();
      if (!message)
        break;
      serve(*message, fork.link);
      if (getTime() - checked < 0.01)
        continue;
    } else if (*commons.stopping) {
      kill(fork.child, SIGKILL);
      fork.wait();
      return std::nullopt;
    }
    checked = getTime();
    excess = watch.check();
    if (lseek(STDERR_FILENO, 0, SEEK_END) > maxLogSize)
      clearLog();
  }
  if (excess)
    kill(fork.child, SIGKILL);
  int status = fork.wait();
  if (excess)
    return Death{*excess, SIGKILL};
  if (status == 0 && breadcrumb.phase != Phase::Pass)
    return std::nullopt;
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) {
    noteOnce("warning: a worker was killed from outside; another took over");
    return std::nullopt;
  }
  return Death::fromLog(status, readLog());
}

void Keeper::serve(const Message &message, const Link &workerLink) {
  if (message.kind == Message::Kind::Fatal)
    fail(message.fields[0]);
  if (message.kind != Message::Kind::Failure)
    return supervisor.send(message);

  Expected<Finding> failure = parseCase(message.fields[0]);
  if (!failure)
    fail(toString(failure.takeError()));
  failure->before = message.fields[1];
  if (!failure->before.empty())
    examine(*failure, message.fields[2]);
  workerLink.send({Message::Kind::Answer});
}

/// An edit is kept only if it verifies, and verifiers crash on some that do
/// not.
static bool isFailedEdit(const Case &input, const Death &death) {
  return input.tag == Case::Tag::Text &&
         any_of(death.frames,
                [](StringRef frame) { return frame.contains("::verify"); });
}

void Keeper::bury(const Death &death) {
  Phase phase = breadcrumb.phase;
  std::string bytes = breadcrumb.getInput().str();
  std::optional<Case> input = Case::decode(bytes);
  job.lose(restartSeconds);
  if (phase == Phase::Pass && input) {
    job.state->retrying = false;
    return buryInPass(death, *input);
  }
  if (phase == Phase::Lower) {
    noteOnce("warning: the --lower pipeline failed: " + death.describe());
    job.state->retrying = false;
    return job.count({.ran = true, .judgement = {Verdict::Unsupported}});
  }
  bool excused =
      phase == Phase::Rerun ||
      (phase == Phase::Prove && death.cause != Death::Cause::Crash) ||
      (input && !breadcrumb.reachedPass && isFailedEdit(*input, death));
  if (!excused)
    return buryInOwnCode(death);
  job.state->retrying = false;
}

/// To tell a hang from a slow run takes seconds, which a short campaign over
/// many passes can seldom spare.
bool Keeper::canAffordSlowTriage() const {
  double planned = commons.options.seconds.value_or(commons.getElapsed());
  return !commons.plan.builtIn || job.state->slowSeconds + 5 <= 0.1 * planned;
}

Finding Keeper::describe(const Case &input, Verdict kind) {
  CaseResult result{.judgement = {kind}, .step = breadcrumb.step};
  if (result.step == 0)
    return harness.describe(input, result);
  // No pass may run in the keeper.
  Isolated described = isolate([&](Channel &channel) {
    Finding failure = harness.describe(input, result);
    channel.send(formatCase(failure));
    channel.send(failure.before);
  });
  if (described.death)
    return {};
  Finding failure = cantFail(parseCase(described.messages[0]));
  failure.before = described.messages[1];
  return failure;
}

void Keeper::buryInPass(const Death &death, const Case &input) {
  unsigned target = breadcrumb.target;
  bool hung = death.cause == Death::Cause::Hang;
  bool slow = death.cause != Death::Cause::Crash;
  Verdict kind = hung ? Verdict::Hang : Verdict::Crash;
  job.count({.ran = true, .judgement = {kind}, .target = target});
  job.steering.noteDeath(target, breadcrumb.ops);
  if (slow)
    job.lose(caps->getPassSeconds(target));
  if (hung)
    caps->noteStop(target);

  std::string symptom =
      getSymptom(harness.getPipeline(input, breadcrumb.step), death);
  job.state->suspect = {target, kind, breadcrumb.ops, hashName(symptom)};
  if (!job.shouldExamine(job.state->suspect))
    return;
  if (slow && !canAffordSlowTriage())
    return noteOnce("note: " + commons.plan.targets[target].name +
                    " was stopped on a program for its time or memory; to "
                    "examine such cases, fuzz it with -p, or for longer");
  Finding failure = describe(input, kind);
  if (failure.before.empty())
    return;
  failure.reason = death.describe();
  double start = getTime();
  Triaged::Status status = examine(failure, symptom);
  if (slow)
    job.state->slowSeconds += getTime() - start;
  if (hung)
    caps->noteTriage(target, /*isFault=*/status != Triaged::Status::Vanished);
}

/// A pass may damage memory, and leave the dying to the code that comes next.
bool Keeper::isPassToBlame(const Death &death) {
  std::string bytes = breadcrumb.getInput().str();
  std::optional<Case> input = Case::decode(bytes);
  if (!input || !breadcrumb.reachedPass || death.cause != Death::Cause::Crash)
    return false;
  job.state->suspect = {breadcrumb.target, Verdict::Crash, breadcrumb.ops};
  Finding failure = describe(*input, Verdict::Crash);
  return !failure.before.empty() &&
         examine(failure, "") != Triaged::Status::Vanished;
}

void Keeper::buryInOwnCode(const Death &death) {
  // A pass may have damaged the heap in an earlier case, so a fresh worker
  // tries again before Lockstep takes the blame.
  if (!commons.host.opt && !std::exchange(job.state->retrying, true))
    return;
  job.state->retrying = false;

  if (isPassToBlame(death))
    return;

  std::string what = death.describe();
  if (noted.insert(what).second) {
    std::string folder = commons.options.folder + "/errors";
    std::string path = formatv("{0}/{1:x-8}.case", folder, hashName(what));
    std::ignore = sys::fs::create_directories(folder);
    if (Error error =
            joinErrors(writeAtomically(path, breadcrumb.getInput()),
                       writeAtomically(path + ".log", what + "\n" + death.log)))
      fail(toString(std::move(error)));
    noteOnce("internal error: Lockstep itself failed, not the pass: " + what +
             "\n  please report it, with " + path);
  }
  if (++job.state->errors > 50 + job.state->cases / 20)
    fail("Lockstep itself fails on too many cases to go on: " + what);
}

Triaged::Status Keeper::examine(const Finding &failure,
                                const std::string &symptom) {
  double start = getTime();
  Expected<Triaged> triaged = triage.process(failure, symptom);
  if (!triaged)
    fail(formatv("{0}\nthis {1} of {2} could not be stored:\n{3}",
                 toString(triaged.takeError()), getName(failure.kind),
                 failure.pipeline, failure.before));
  if (getTime() - lastFlush > 5) {
    if (Error error = triage.flush())
      fail(toString(std::move(error)));
    lastFlush = getTime();
  }

  const Finding &finding = triaged->finding;
  bool isNew = triaged->status != Triaged::Status::Vanished &&
               noted.insert(finding.name).second;
  if (isNew)
    supervisor.send({Message::Kind::Finding,
                     {finding.name, triaged->known ? "known" : "",
                      getName(finding.kind).str(), summarize(finding)}});

  double seconds = getTime() - start;
  OpSet causeOps;
  for (const std::string &op : triaged->ops)
    causeOps.insert(op);
  const Blame &blame = finding.blame;
  job.steering.learn(
      job.state->suspect, seconds, isNew, causeOps,
      blame.pattern.empty() ? 0 : getPatternKey(blame.pattern, blame.op));
  job.state->triageSeconds += seconds;
  Schedule::Turn &turn = job.schedule.getTurn();
  if (isNew || failure.kind == Verdict::Conditional)
    turn.fruitful = true;
  else
    turn.wasted += seconds;
  return triaged->status;
}

/// What passes and libFuzzer print must not reach the user. Standard error
/// becomes a file in memory, from which a dead worker's last words are read.
static void captureOutput() {
  int log = memfd_create("lockstep-worker", 0);
  fcntl(log, F_SETFL, O_APPEND);
  dup2(log, STDERR_FILENO);
  close(log);
  int nowhere = open("/dev/null", O_RDWR);
  dup2(nowhere, STDIN_FILENO);
  dup2(nowhere, STDOUT_FILENO);
  close(nowhere);
}

void runKeeper(Job &job, Link supervisor) {
  captureOutput();
  rlimit noCore{};
  setrlimit(RLIMIT_CORE, &noCore);
  Keeper keeper(job, std::move(supervisor));

  // Signals, time and memory are the keeper's business, and libFuzzer must
  // start no thread and write no file.
  std::vector<std::string> arguments = {
      "lockstep",
      formatv("-seed={0}", job.seed % INT32_MAX + 1),
      formatv("-max_len={0}", maxCaseSize),
      formatv("-report_slow_units={0}", INT32_MAX),
      "-verbosity=0",
      "-timeout=0",
      "-rss_limit_mb=0",
      "-detect_leaks=0",
      "-reload=0"};
  for (StringRef signal : {"segv", "bus", "abrt", "ill", "fpe", "trap", "int",
                           "term", "xfsz", "usr1", "usr2"})
    arguments.push_back(("-handle_" + signal + "=0").str());
  runLibFuzzer(std::move(arguments), keeper);
}

} // namespace lockstep
