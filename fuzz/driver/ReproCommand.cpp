// The command `repro`.

#include "fuzz/check/Record.h"
#include "fuzz/driver/Command.h"
#include "fuzz/triage/Examine.h"
#include "fuzz/triage/HandOver.h"
#include "fuzz/triage/Reproducer.h"

#include "llvm/Support/FileSystem.h"

using namespace lockstep;
using namespace llvm;

/// A finding's program and plugins run only if the user names them again.
static void hintAtHost(Record &record, const Finding &finding,
                       const PassHost &named) {
  std::string flags = getHostFlags(finding);
  if (!named.opt && named.plugins.empty() && !flags.empty())
    record.notes.push_back("it was found with" + flags);
}

/// Why the case could not even be started.
static void refuse(Record &record, const Finding &finding, const PassHost &host,
                   Error error) {
  record.reason = toString(std::move(error));
  // Another version of MLIR may well lack a pass or an option.
  bool isWellFormed =
      !errorToBool(Pipeline::parse(finding.pipeline).takeError()) &&
      !errorToBool(checkHarmless(finding.pipeline + " " + finding.lower));
  record.verdict =
      host.opt && isWellFormed ? Verdict::Unsupported : Verdict::Error;
  hintAtHost(record, finding, host);
}

static Expected<Record> replayCase(const Collection::Entry &entry,
                                   const Toolkit &toolkit,
                                   const PassHost &named,
                                   const Pipeline *chosen) {
  Finding finding = entry.finding;
  Record record;
  record.file = entry.folder;
  record.pipeline = finding.pipeline;
  Expected<PassHost> host = prepareReplay(finding, named, chosen);
  if (!host) {
    refuse(record, entry.finding, named, host.takeError());
    return record;
  }
  Expected<Examined> examined = replay(Lab(toolkit, *host), finding,
                                       Depth::Verdict, CompareOptions().inputs);
  if (!examined)
    return examined.takeError();

  const Finding &seen = examined->finding;
  record.pipeline = seen.pipeline;
  record.verdict = examined->fault.verdict;
  record.reason = seen.reason;
  if (record.verdict == Verdict::Error) {
    record.reason = locateError(entry, record.reason);
    return record;
  }
  record.function = seen.function;
  record.needs = seen.needs;
  record.input = record.args = seen.args;
  record.want = seen.want;
  record.got = seen.got;
  if (seen.flaky)
    record.reason += std::string(record.reason.empty() ? "" : "; ") +
                     "flaky: the pipeline answers differently from run to run";
  if (examined->fault.isFinding())
    return record;
  hintAtHost(record, entry.finding, named);
  if (record.verdict <= Verdict::Tested)
    record.notes.emplace_back(entry.finding.flaky
                                  ? "it did not fail this time, but is flaky"
                                  : "it does not fail");
  return record;
}

static Expected<int> runRepro(Invocation &invocation) {
  cl::list<std::string> paths(cl::Positional);
  cl::opt<bool> allowUndecided(
      "allow-undecided",
      cl::desc("Exit with 0, and not 3, if some case is undecided"));
  PipelineFlags pipelineFlags;
  HostFlags hostFlags;
  JsonFlag json;
  invocation.parse();

  if (paths.empty())
    return createStringError("name a finding to replay; see --help");
  Expected<PassHost> host = hostFlags.open(invocation.toolkit);
  if (!host)
    return host.takeError();
  Expected<std::vector<Pipeline>> pipelines = pipelineFlags.resolve(*host);
  if (!pipelines)
    return pipelines.takeError();
  SmallVector<const Pipeline *> choices(make_pointer_range(*pipelines));
  if (choices.empty())
    choices.push_back(nullptr);

  Tally tally;
  unsigned numRecords = 0;
  outs().enable_colors(!json && outs().has_colors());
  errs().enable_colors(errs().has_colors());
  auto report = [&](const Record &record) {
    tally.add(record);
    ++numRecords;
    if (json)
      record.printJson(outs());
    if (record.verdict == Verdict::Error)
      record.printDiagnostic(errs());
    else if (!json)
      record.printDiagnostic(outs());
    outs().flush();
  };
  for (const std::string &path : paths) {
    Collection collection = loadReproducers(path, invocation.toolkit);
    // A campaign that found nothing has nothing that fails.
    if (collection.entries.empty() && collection.problems.empty() &&
        !sys::fs::is_directory(path + "/findings") &&
        !StringRef(path).rtrim('/').ends_with("findings"))
      collection.problems.emplace_back("the folder holds no finding");
    for (const std::string &problem : collection.problems)
      report({.file = path, .verdict = Verdict::Error, .reason = problem});
    for (const Collection::Entry &entry : collection.entries)
      for (const Pipeline *chosen : choices) {
        Expected<Record> record =
            replayCase(entry, invocation.toolkit, *host, chosen);
        if (!record)
          return record.takeError();
        report(*record);
      }
  }
  if (!json && numRecords > 1) {
    outs() << '\n';
    tally.printTable(outs());
  }
  return tally.getExitCode(/*proving=*/false, allowUndecided);
}

const Command lockstep::reproCommand = {
    "repro", "Replay findings, libFuzzer artefacts or MLIR crash reproducers",
    "FINDING_OR_FILE... [options]", R"(
  lockstep repro out/findings/canonicalize-miscompile-1a2b3c4d
  lockstep repro out --opt mlir-opt-19          # which of them MLIR 19 has too
  lockstep repro crash-1a2b reproducer.mlir
)",
    runRepro};
