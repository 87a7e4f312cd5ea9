// The options that commands share.

#include "fuzz/driver/Command.h"

#include "llvm/Support/Threading.h"

using namespace lockstep;
using namespace llvm;

PipelineFlags::PipelineFlags()
    : pipelines("p", cl::value_desc("pipeline"),
                cl::desc("Passes to run, as mlir-opt takes them or as a bare "
                         "list; may be repeated")),
      longName("pass-pipeline", cl::aliasopt(pipelines)) {}

Expected<std::vector<Pipeline>>
PipelineFlags::resolve(const PassHost &host) const {
  std::vector<Pipeline> resolved;
  for (StringRef text : pipelines)
    if (Error error = host.resolve(text).moveInto(resolved.emplace_back()))
      return error;
  return resolved;
}

HostFlags::HostFlags()
    : opt("opt", cl::value_desc("program"),
          cl::desc("Run the passes in this *-opt, of MLIR 16 or later")),
      lower("lower", cl::value_desc("pipeline"),
            cl::desc("Give both sides their meaning through these passes")),
      passPlugins("load-pass-plugin", cl::value_desc("library"),
                  cl::desc("Load passes from a plugin")),
      dialectPlugins("load-dialect-plugin", cl::value_desc("library"),
                     cl::desc("Load dialects from a plugin")),
      passTimeout("pass-timeout", cl::value_desc("seconds"), cl::init(10),
                  cl::desc("A pipeline that takes longer on one program hangs "
                           "(default 10)")),
      memoryLimit("memory-limit", cl::value_desc("MiB"), cl::init(4096),
                  cl::desc("The most memory for one process (default 4096)")) {}

Expected<PassHost> HostFlags::open(Toolkit &toolkit) const {
  PassHost host;
  if (Error error =
          toDuration("pass-timeout", passTimeout).moveInto(host.limits.time))
    return error;
  host.limits.memory = size_t{memoryLimit} << 20;

  for (const std::string &plugin : dialectPlugins)
    host.plugins.push_back("--load-dialect-plugin=" + plugin);
  for (const std::string &plugin : passPlugins)
    host.plugins.push_back("--load-pass-plugin=" + plugin);

  if (opt.getNumOccurrences()) {
    if (Error error =
            OutsideOpt::open(opt, host.plugins, host.limits).moveInto(host.opt))
      return error;
  } else if (Error error =
                 loadPlugins(passPlugins, dialectPlugins, toolkit.dialects)) {
    return error;
  }

  if (lower.getNumOccurrences())
    if (Error error = host.resolve(StringRef(lower)).moveInto(host.lower))
      return error;
  return host;
}

MeaningFlags::MeaningFlags()
    : assume("assume", cl::value_desc("name"), cl::CommaSeparated,
             cl::desc("Accept no-alias, reassoc, no-index-overflow or "
                      "speculated-poison")),
      indexWidth("index-width", cl::value_desc("bits"), cl::init(64),
                 cl::desc("The width of index: 32 or 64 (default)")) {}

Expected<CheckOptions> MeaningFlags::get() const {
  CheckOptions options;
  if (indexWidth != 32 && indexWidth != 64)
    return createStringError("--index-width must be 32 or 64");
  options.indexWidth = indexWidth;
  for (StringRef name : assume) {
    std::optional<Assumption> assumption = parseAssumption(name);
    if (!assumption) {
      SmallVector<StringRef> known = getNames(~Assumptions{0});
      return unknownName("assumption", name,
                         std::vector<std::string>(known.begin(), known.end()));
    }
    options.compare.assumed |= *assumption;
  }
  return options;
}

JsonFlag::JsonFlag()
    : opt("json", cl::desc("Print JSON Lines, and nothing else, on standard "
                           "output")) {}

JobsFlag::JobsFlag()
    : jobs("jobs", cl::value_desc("count"),
           cl::desc("Processes to work in (default: one for each core)")),
      shortName("j", cl::aliasopt(jobs), cl::Prefix) {}

unsigned JobsFlag::get() const {
  constexpr unsigned maxJobs = 1024;
  return jobs ? std::min<unsigned>(jobs, maxJobs)
              : hardware_concurrency().compute_thread_count();
}

Expected<std::chrono::milliseconds> lockstep::toDuration(StringRef flag,
                                                         double seconds) {
  if (!(seconds >= 0.001 && seconds <= 1e9))
    return createStringError("--" + flag +
                             " must be a positive number of seconds");
  return std::chrono::milliseconds(static_cast<int64_t>(seconds * 1000));
}
