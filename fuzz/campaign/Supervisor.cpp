// Starts a campaign's jobs, shows their progress, and ends them.

#include "fuzz/campaign/Job.h"
#include "fuzz/campaign/Summary.h"
#include "fuzz/triage/Triage.h"

#include "llvm/ADT/StringSet.h"

#include <csignal>
#include <poll.h>
#include <random>
#include <sys/signalfd.h>
#include <unistd.h>

using namespace llvm;

namespace lockstep {
namespace {

class Supervisor {
public:
  explicit Supervisor(Commons &commons);
  CampaignResult run();

private:
  struct Slot {
    std::unique_ptr<Job> job;
    std::optional<Fork> keeper;
    /// Keepers that have died since the job last ran a case.
    unsigned deaths = 0;
    uint64_t casesAtDeath = 0;
  };

  void start(Slot &slot);
  void waitForNews(int signals);
  void hear(Slot &slot);
  void handle(const Message &message);
  void interrupt();
  void stopFor(std::string reason);
  void measure(bool last);
  void save();
  void say(const Twine &line);
  void collectFindings();
  void findFixed(int signals);

  Commons &commons;
  const CampaignOptions &options;
  std::vector<Corpus::Entry> stored;
  std::vector<Slot> slots;
  CampaignResult result;
  /// Whether each finding that was met is known, by name.
  std::map<std::string, bool> met;

  StringSet<> noted;
  bool interrupted = false;
  bool onTerminal = errs().is_displayed();
  double lastShown = 0, lastSaved = 0;
};

} // namespace

Supervisor::Supervisor(Commons &commons)
    : commons(commons), options(commons.options), slots(options.jobs) {
  result.statistics.replayFlags = options.replayFlags;

  // An earlier campaign's coverage is not new, and its programs run again, each
  // in one job of one shard.
  const Plan &plan = commons.plan;
  if (options.feedback)
    stored = commons.corpus.list();
  std::vector<CaseSource::Replay> replays;
  for (const Corpus::Entry &entry : stored) {
    std::optional<unsigned> target = plan.findTarget(entry.pipeline);
    if (!target)
      continue;
    for (Feature feature : entry.features)
      commons.coverage.insert(feature);
    if (entry.id % options.numShards == options.shard)
      replays.push_back(
          {entry.id, plan.findArm(*target, entry.profile), entry.pipeline});
  }
  // Short campaigns get through only some, so the seed decides which.
  auto getOrder = [&](const CaseSource::Replay &replay) {
    return Choices(options.seed + hashName(replay.pipeline) + replay.arm)
        .bits();
  };
  sort(replays, [&](const auto &a, const auto &b) {
    return std::pair(getOrder(a), a.id) < std::pair(getOrder(b), b.id);
  });

  for (auto [index, slot] : enumerate(slots)) {
    uint64_t stream = (uint64_t{options.shard} << 32) + index;
    slot.job = std::make_unique<Job>(
        commons, index, Choices(Choices(options.seed).bits() + stream).bits(),
        std::vector(replays.begin() + replays.size() * index / options.jobs,
                    replays.begin() +
                        replays.size() * (index + 1) / options.jobs));
  }
}

void Supervisor::say(const Twine &line) {
  errs() << (onTerminal ? "\r\033[K" : "") + line.str() + "\n";
}

void Supervisor::stopFor(std::string reason) {
  if (result.fatal.empty())
    result.fatal = std::move(reason);
  *commons.stopping = true;
}

void Supervisor::start(Slot &slot) {
  Expected<Fork> fork = Fork::create();
  if (!fork)
    return stopFor(toString(fork.takeError()));
  if (!fork->isChild()) {
    slot.keeper = std::move(*fork);
    return;
  }
  for (Slot &other : slots)
    other.keeper.reset();
  runKeeper(*slot.job, std::move(fork->link));
}

void Supervisor::handle(const Message &message) {
  const std::vector<std::string> &fields = message.fields;
  if (message.kind == Message::Kind::Fatal) {
    stopFor(fields[0]);
  } else if (message.kind == Message::Kind::Note) {
    if (noted.insert(fields[0]).second)
      say(fields[0]);
  } else if (message.kind == Message::Kind::Pattern) {
    const Target &target = commons.plan.targets[std::stoul(fields[0])];
    result.statistics.pipelines[target.name].patterns[fields[1]] |=
        !fields[2].empty();
  } else if (met.emplace(fields[0], !fields[1].empty()).second &&
             parseVerdict(fields[2]) != Verdict::Conditional) {
    result.statistics.findings[fields[0]] = commons.getElapsed();
    say((fields[1].empty() ? "found: " : "known: ") + fields[3]);
  }
}

void Supervisor::hear(Slot &slot) {
  if (std::optional<Message> message = slot.keeper->link.receive())
    return handle(*message);

  int status = slot.keeper->wait();
  slot.keeper.reset();
  if (slot.job->isOver())
    return;
  if (status != 0) {
    std::string what = Death::fromLog(status, "").describe();
    uint64_t cases = slot.job->state->cases;
    slot.deaths = cases == slot.casesAtDeath ? slot.deaths + 1 : 1;
    slot.casesAtDeath = cases;
    if (slot.deaths == 3)
      return stopFor("a job keeps dying before it can run a case: " + what);
    say("warning: a job ended, and is started again: " + what);
  }
  start(slot);
}

/// The first interrupt lets triage finish. Findings are stored atomically, so
/// the second loses no more than the reductions that are under way.
void Supervisor::interrupt() {
  if (interrupted) {
    for (Slot &slot : slots)
      if (slot.keeper)
        kill(slot.keeper->child, SIGKILL);
  } else {
    say("stopping; interrupt again to stop at once");
  }
  interrupted = true;
  *commons.stopping = true;
}

void Supervisor::waitForNews(int signals) {
  std::vector<pollfd> watched = {{signals, POLLIN, 0}};
  for (const Slot &slot : slots)
    watched.push_back(
        {slot.keeper ? slot.keeper->link.getDescriptor() : -1, POLLIN, 0});
  if (poll(watched.data(), watched.size(), /*timeout=*/50) <= 0)
    return;
  if (signalfd_siginfo signal;
      watched[0].revents && read(signals, &signal, sizeof signal) > 0)
    interrupt();
  for (auto [slot, entry] : zip(slots, drop_begin(watched)))
    if (entry.revents)
      hear(slot);
}

void Supervisor::save() {
  std::string path =
      formatv("{0}/{1}/{2}.json", options.folder, runsFolder, commons.name);
  if (Error error = writeAtomically(path, result.statistics.serialize()))
    stopFor(toString(std::move(error)));
}

void Supervisor::measure(bool last) {
  Statistics &statistics = result.statistics;
  double now = commons.getElapsed();
  // Samples thin out, so that a day's campaign has only some hundreds.
  double sampled =
      statistics.timeline.empty() ? 0 : statistics.timeline.back().seconds;
  bool sample = last || now > sampled * 1.02 + 0.2;
  bool show = now > lastShown + (onTerminal ? 0.25 : 10);
  if (!sample && !show)
    return;

  statistics.seconds = now;
  for (auto [index, target] : enumerate(commons.plan.targets)) {
    Counts &counts = statistics.pipelines[target.name].counts = {};
    for (const Slot &slot : slots)
      counts += slot.job->counts[index];
  }
  Sample latest{now, statistics.getTotal().cases, commons.coverage.size()};
  if (sample)
    statistics.timeline.push_back(latest);
  if (show && !last) {
    lastShown = now;
    std::string line = formatProgress(statistics, latest);
    errs() << (onTerminal ? "\r\033[K" + line : line + "\n");
  }
  if (last || now > lastSaved + std::min(5.0, lastSaved + 0.5)) {
    lastSaved = now;
    save();
  }
}

void Supervisor::collectFindings() {
  for (const auto &[name, known] : met) {
    std::string folder = commons.store.getFolder(name);
    if (Expected<Finding> finding = loadFinding(folder))
      result.add({folder, std::move(*finding)}, known);
    else
      stopFor(toString(finding.takeError()));
  }
}

/// A few at a time, so that an interrupt is soon heard.
void Supervisor::findFixed(int signals) {
  for (ArrayRef<Finding> rest = options.known;
       !rest.empty() && result.fatal.empty();) {
    if (signalfd_siginfo signal;
        interrupted || read(signals, &signal, sizeof signal) > 0)
      return;
    ArrayRef<Finding> some = rest.take_front(16);
    rest = rest.drop_front(some.size());
    Triage triage(commons.toolkit, commons.host, commons.store,
                  {commons.name, some});
    append_range(result.fixed, triage.findFixed());
  }
}

CampaignResult Supervisor::run() {
  // Children inherit the mask, so only this process answers an interrupt that
  // is sent to the whole group. A file size limit becomes a failed write.
  sigset_t stops;
  sigemptyset(&stops);
  for (int signal : {SIGINT, SIGTERM, SIGHUP})
    sigaddset(&stops, signal);
  sigprocmask(SIG_BLOCK, &stops, nullptr);
  signal(SIGXFSZ, SIG_IGN);
  int signals = signalfd(-1, &stops, SFD_CLOEXEC | SFD_NONBLOCK);

  size_t numTargets = commons.plan.targets.size();
  say(formatv("fuzzing {0} with --jobs {1} --seed {2} --out {3}",
              numTargets == 1 ? commons.plan.targets[0].name
                              : utostr(numTargets) + " pipelines",
              options.jobs, options.seed, options.folder));
  for (Slot &slot : slots)
    start(slot);
  while (
      any_of(slots, [](const Slot &slot) { return slot.keeper.has_value(); })) {
    waitForNews(signals);
    if (options.seconds && commons.getElapsed() >= *options.seconds)
      *commons.stopping = true;
    measure(/*last=*/false);
  }
  measure(/*last=*/true);
  if (onTerminal)
    errs() << "\r\033[K";

  for (const Slot &slot : slots) {
    result.errors += slot.job->state->errors;
    result.lostSeconds += slot.job->state->lostSeconds;
    result.workerSeconds += slot.job->state->workerSeconds;
    result.triageSeconds += slot.job->state->triageSeconds;
  }
  result.corpusSize = commons.corpus.minimize();
  collectFindings();
  findFixed(signals);
  close(signals);
  return std::move(result);
}

void CampaignResult::add(Collection::Entry entry, bool known) {
  bool isConditional = entry.finding.kind == Verdict::Conditional;
  (isConditional ? conditional : findings).push_back({std::move(entry), known});
}

size_t CampaignResult::countUnknown() const {
  return count_if(findings, [](const Entry &entry) { return !entry.known; });
}

Expected<CampaignResult> runCampaign(const Toolkit &toolkit,
                                     const PassHost &host, const Plan &plan,
                                     const CampaignOptions &options) {
  Expected<Store> store = Store::open(options.folder);
  if (!store)
    return store.takeError();
  Commons commons{
      toolkit,
      host,
      plan,
      options,
      std::move(*store),
      Corpus(options.folder),
      formatv("{0}-{1:x-8}", time(nullptr), std::random_device()())};
  if (Error error = commons.corpus.create())
    return error;
  if (Error error = createRunsFolder(options.folder))
    return error;
  // Each answer costs a process, which the forks then need not repeat.
  if (host.opt)
    host.opt->getDialects();
  return Supervisor(commons).run();
}

} // namespace lockstep
