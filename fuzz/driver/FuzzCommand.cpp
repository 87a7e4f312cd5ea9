// `lockstep fuzz`: runs a campaign.

#include "fuzz/case/Case.h"
#include "fuzz/driver/CampaignFlags.h"

#include "fuzz/report/Markup.h"

#include <random>

using namespace llvm;

namespace lockstep {
namespace {

struct FuzzFlags {
  PipelineFlags pipelines;
  HostFlags host;
  MeaningFlags meaning;
  JobsFlag jobs;
  CampaignFlags campaign;
  cl::opt<double> time{
      "time", cl::value_desc("S"),
      cl::desc("Stop after this many seconds (default: 60, without --runs)")};
  cl::opt<uint64_t> runs{"runs", cl::value_desc("N"),
                         cl::desc("Stop after this many cases")};
  cl::opt<uint64_t> seed{"seed", cl::value_desc("N"),
                         cl::desc("Decides the programs (default: random)")};
  cl::opt<std::string> out{
      "out", cl::value_desc("DIR"), cl::init("lockstep-out"),
      cl::desc("The folder to write to and resume (default: lockstep-out)")};
  cl::opt<std::string> profile{
      "profile", cl::value_desc("NAME"),
      cl::desc("The kind of program (default: those that fit the passes)")};
  cl::opt<unsigned> ops{"ops", cl::value_desc("N"),
                        cl::desc("About how many ops a program has")};
  cl::list<std::string> from{
      "from", cl::value_desc("PATH"),
      cl::desc("A file or folder of your own programs to mutate as well")};
  cl::opt<std::string> shard{
      "shard", cl::value_desc("I/N"),
      cl::desc("Be one of N campaigns that try different programs")};
  cl::opt<bool> prove{
      "prove", cl::desc("Give cases that cover something new to the prover")};
  cl::opt<bool> noFeedback{"no-feedback",
                           cl::desc("Generate blindly, and keep no corpus")};

  Expected<CampaignOptions> getOptions() const;
  Expected<Plan> getPlan(const Toolkit &toolkit,
                         const PassHost &passHost) const;
  std::vector<std::string> getReplayFlags() const;
};

} // namespace

Expected<CampaignOptions> FuzzFlags::getOptions() const {
  CampaignOptions options;
  options.folder = out;
  options.seed = seed.getNumOccurrences() ? seed : std::random_device()();
  options.jobs = jobs.get();
  options.prove = prove;
  options.replayFlags = getReplayFlags();
  options.feedback = !noFeedback;
  if (runs.getNumOccurrences())
    options.runs = runs;
  if (time.getNumOccurrences())
    options.seconds = time;
  else if (!options.runs)
    options.seconds = 60;
  if (options.seconds && !(*options.seconds > 0))
    return createStringError("--time must be more than 0 seconds");
  if (options.runs == 0u)
    return createStringError("--runs must be at least 1");
  if (ops > maxCaseOps)
    return createStringError(formatv("--ops may be at most {0}", maxCaseOps));
  if (out.empty())
    return createStringError("--out needs the name of a folder");

  // CI systems count from 0 or from 1, so N/N is taken as 0/N.
  if (auto [index, count] = StringRef(shard).split('/');
      shard.getNumOccurrences() &&
      (index.getAsInteger(10, options.shard) ||
       count.getAsInteger(10, options.numShards) || options.numShards == 0 ||
       options.shard > options.numShards))
    return createStringError("--shard takes I/N with I at most N, such as 0/4, "
                             "not '" +
                             shard + "'");
  options.shard %= options.numShards;
  if (Error error = meaning.get().moveInto(options.check))
    return error;
  return options;
}

Expected<Plan> FuzzFlags::getPlan(const Toolkit &toolkit,
                                  const PassHost &passHost) const {
  PlanOptions options{.profile = profile, .ops = ops};
  if (Error error = pipelines.resolve(passHost).moveInto(options.pipelines))
    return error;
  if (Error error = loadSeeds(from, toolkit, passHost, jobs.get())
                        .moveInto(options.seeds))
    return error;
  return Plan::create(toolkit, passHost, std::move(options));
}

/// A finding never names a program or a plugin, so its replay must.
std::vector<std::string> FuzzFlags::getReplayFlags() const {
  std::vector<std::string> words;
  auto add = [&](StringRef flag, StringRef value) {
    if (!value.empty())
      words.insert(words.end(), {("--" + flag).str(), value.str()});
  };
  add("opt", host.opt);
  add("lower", host.lower);
  for (const std::string &plugin : host.passPlugins)
    add("load-pass-plugin", plugin);
  for (const std::string &plugin : host.dialectPlugins)
    add("load-dialect-plugin", plugin);
  return words;
}

/// Warns if the campaign says little about a pipeline, and tells whether it
/// says nothing.
static bool isInconclusive(StringRef name, const Counts &counts) {
  if (counts.unsupported > counts.defined)
    warn(formatv("{0}: {1} of the cases could not be compared; --lower gives "
                 "a meaning to ops that have none",
                 name, formatShare(counts.unsupported, counts.cases))
             .str());
  if (counts.defined || counts.faults)
    return false;
  std::string declined =
      counts.rejected ? formatv(" (it declined {0:N})", counts.rejected).str()
                      : "";
  if (!counts.changed)
    warn(formatv("{0} never changed a program, in {1}{2}; try another "
                 "--profile, or your own programs with --from",
                 name, formatCount(counts.cases, "case"), declined)
             .str());
  else if (!counts.unsupported)
    warn((name + " changed no program that was defined on any input").str());
  return true;
}

static Expected<int> runFuzz(Invocation &invocation) {
  FuzzFlags flags;
  invocation.parse();

  Toolkit &toolkit = invocation.toolkit;
  Expected<CampaignOptions> options = flags.getOptions();
  if (!options)
    return options.takeError();
  Expected<PassHost> host = flags.host.open(toolkit);
  if (!host)
    return host.takeError();
  Expected<Plan> plan = flags.getPlan(toolkit, *host);
  if (!plan)
    return plan.takeError();
  if (Error error = flags.campaign.prepare().moveInto(options->known))
    return error;

  Expected<CampaignResult> result =
      runCampaign(toolkit, *host, *plan, *options);
  if (!result)
    return result.takeError();
  Error told = flags.campaign.tell(*result);
  if (!result->fatal.empty())
    return joinErrors(createStringError(result->fatal), std::move(told));
  if (told)
    return told;
  bool inconclusive = false;
  if (plan->builtIn)
    inconclusive =
        isInconclusive("the built-in list", result->statistics.getTotal());
  else
    for (const auto &[name, pipeline] : result->statistics.pipelines)
      inconclusive |= isInconclusive(name, pipeline.counts);
  return result->countUnknown() ? ExitFault
         : inconclusive         ? ExitUndecided
                                : ExitOk;
}

const Command fuzzCommand = {
    "fuzz", "Run passes over random programs, and keep each distinct fault",
    "[-p PIPELINE]... [options]",
    "  lockstep fuzz                       # upstream's passes, for a minute\n"
    "  lockstep fuzz -p canonicalize --time 600 --out out\n"
    "  lockstep fuzz --opt build/bin/foo-opt -p foo-simplify --from test/\n"
    "  lockstep fuzz -p cse --known known/ --junit junit.xml --shard 0/4\n",
    runFuzz};

} // namespace lockstep
