// The command `reduce`.

#include "fuzz/check/Record.h"
#include "fuzz/driver/Command.h"
#include "fuzz/triage/HandOver.h"
#include "fuzz/triage/Reproducer.h"
#include "fuzz/triage/reduce/ReduceFile.h"

#include "llvm/Support/FileSystem.h"

using namespace lockstep;
using namespace llvm;

namespace {
struct ReduceFlags {
  Error validate() const;
  /// The first case in the file that fails, and the host that it fails in.
  Expected<Examined> findFailing(const Toolkit &toolkit, PassHost &host) const;
  void print(const Examined &failing, const Examined &reduced,
             const Examined &blamed) const;

  cl::list<std::string> files{cl::Positional};
  cl::opt<std::string> output{
      "o", cl::value_desc("file"), cl::init("reduced.mlir"),
      cl::desc("Keep the best program so far here (default reduced.mlir)")};
  cl::opt<std::string> store{
      "out", cl::value_desc("folder"),
      cl::desc(
          "Also store it there as a finding, with a README and a lit test")};
  cl::opt<std::string> entry{"entry", cl::value_desc("name"),
                             cl::desc("The function that is miscompiled")};
  cl::opt<std::string> args{"args", cl::value_desc("json"),
                            cl::desc("Arguments that show the miscompile")};
  cl::opt<std::string> test{
      "test", cl::value_desc("script"),
      cl::desc("Keep programs for which `script FILE` exits with 0")};
  cl::list<std::string> testArguments{
      "test-arg", cl::value_desc("word"),
      cl::desc("Pass this to the script, before FILE; may be repeated")};
  cl::opt<double> time{"time", cl::value_desc("seconds"),
                       cl::desc("Stop after this long (default: no limit)")};
  PipelineFlags pipelines;
  HostFlags host;
  MeaningFlags meaning;
  JsonFlag json;
};
} // namespace

Error ReduceFlags::validate() const {
  if (files.size() != 1)
    return createStringError("name one file to reduce; see --help");
  if (pipelines.pipelines.size() + test.getNumOccurrences() > 1)
    return createStringError("give one -p, or --test");
  if (test.getNumOccurrences() && !store.empty())
    return createStringError(
        "a finding needs a pipeline, so --out cannot go with --test");
  StringRef input = files.front();
  for (StringRef suffix : {"", "/before.mlir", "/case.json"})
    if (sys::fs::equivalent(input + suffix, output))
      return createStringError(
          "-o names the input, which is never overwritten");
  if (sys::fs::is_directory(output))
    return createStringError("-o names a folder; give it a file");
  return Error::success();
}

Expected<Examined> ReduceFlags::findFailing(const Toolkit &toolkit,
                                            PassHost &host) const {
  Expected<CheckOptions> check = meaning.get();
  if (!check)
    return check.takeError();
  Expected<std::vector<Pipeline>> chosen = pipelines.resolve(host);
  if (!chosen)
    return chosen.takeError();
  const std::string &path = files.front();
  Collection cases = loadReproducers(path, toolkit);
  if (!cases.problems.empty())
    return createStringError(cases.problems.front());
  if (sys::fs::is_directory(path) && cases.entries.size() != 1)
    return createStringError("'" + path + "' is not the folder of one finding");

  std::optional<Examined> best;
  for (Collection::Entry &loaded : cases.entries) {
    Finding &finding = loaded.finding;
    if (test.getNumOccurrences())
      return Examined{{}, finding};
    if (!entry.empty())
      std::tie(finding.function, finding.kind) =
          std::pair(StringRef(entry).ltrim('@'), Verdict::Miscompile);
    if (!args.empty())
      std::tie(finding.args, finding.input) = std::pair(args.getValue(), "");
    if (meaning.indexWidth.getNumOccurrences())
      finding.indexWidth = check->indexWidth;
    finding.assumed |= check->compare.assumed;
    Expected<PassHost> prepared = prepareReplay(
        finding, host, chosen->empty() ? nullptr : &chosen->front());
    if (!prepared)
      return createFileError(path, prepared.takeError());
    host = *prepared;
    Lab lab(toolkit, host);
    Expected<Examined> examined =
        examine(lab, finding, Depth::Pattern, CompareOptions().inputs);
    // The user says that it fails, so it is worth more inputs than `check`
    // tries.
    if (examined && examined->fault.verdict == Verdict::Tested &&
        cases.entries.size() == 1)
      examined =
          examine(lab, finding, Depth::Pattern, 64 * CompareOptions().inputs);
    if (!examined || isFault(examined->fault.verdict))
      return examined;
    if (examined->fault.verdict == Verdict::Error)
      examined->fault.reason = locateError(loaded, examined->fault.reason);
    if (!best || examined->fault.isFinding())
      best = std::move(*examined);
  }
  const Fault &fault = best->fault;
  if (fault.isFinding())
    return *best;
  if (fault.verdict == Verdict::Error)
    return createStringError(fault.reason);
  return createStringError(
      "'" + path + "' does not fail, so there is nothing to keep: " +
      getName(fault.verdict) + (fault.reason.empty() ? "" : ": ") +
      fault.reason +
      (fault.verdict == Verdict::Tested && args.empty()
           ? "; if you know a failing input, give it with --args"
           : ""));
}

void ReduceFlags::print(const Examined &failing, const Examined &reduced,
                        const Examined &blamed) const {
  Finding finding = reduced.finding;
  finding.blame = blamed.finding.blame;
  finding.cause = blamed.finding.cause;
  finding.name.clear();
  if (json) {
    outs() << formatJsonLine(finding, output) << '\n';
    return;
  }
  raw_ostream &os = output == "-" ? errs() : outs();
  os << output << ": " << summarize(finding) << '\n';
  os << "  " << finding.ops << " of " << failing.finding.ops << " ops left\n";
  if (blamed.finding.pipeline != finding.pipeline)
    os << "  at fault: " << blamed.finding.pipeline
       << (blamed.finding.before == finding.before
               ? ""
               : ", on what the passes before it make")
       << '\n';
  if (!reduced.finding.blame.divergence.empty())
    os << "  first difference: " << reduced.finding.blame.divergence << '\n';
  os << "  replay: " << getCheckCommand(finding, quoteForShell(output)) << '\n';
}

static Expected<int> runReduce(Invocation &invocation) {
  ReduceFlags flags;
  invocation.parse();
  if (Error error = flags.validate())
    return error;
  ReduceOptions options;
  if (flags.time.getNumOccurrences())
    if (Error error = toDuration("time", flags.time).moveInto(options.time))
      return error;
  Expected<PassHost> host = flags.host.open(invocation.toolkit);
  if (!host)
    return host.takeError();
  Expected<Examined> failing = flags.findFailing(invocation.toolkit, *host);
  if (!failing)
    return failing.takeError();

  Lab lab(invocation.toolkit, *host);
  if (flags.test.getNumOccurrences()) {
    std::vector<std::string> command = {flags.test};
    append_range(command, flags.testArguments);
    Expected<ScriptResult> result =
        reduceWithScript(lab, failing->finding.before, flags.files.front(),
                         command, flags.output, options);
    if (!result)
      return result.takeError();
    if (flags.json)
      outs() << json::Value(json::Object{{"path", flags.output.getValue()},
                                         {"ops", result->opsAfter}})
             << '\n';
    else
      (flags.output == "-" ? errs() : outs())
          << flags.output << ": " << result->opsAfter << " of "
          << result->opsBefore << " ops left\n";
    return ExitOk;
  }

  Expected<Examined> reduced =
      reduceToFile(lab, *failing, flags.output, options);
  if (!reduced)
    return reduced.takeError();
  Expected<Examined> blamed = blameReduced(lab, *reduced);
  if (!blamed)
    return blamed.takeError();
  flags.print(*failing, *reduced, *blamed);
  if (flags.store.empty())
    return ExitOk;
  Expected<std::string> folder =
      storeAsFinding(lab, blamed->finding, flags.store);
  if (!folder)
    return folder.takeError();
  (flags.json || flags.output == "-" ? errs() : outs())
      << "  finding: " << *folder << '\n';
  return ExitOk;
}

const Command lockstep::reduceCommand = {
    "reduce", "Shrink a failing program, keeping its fault",
    "FILE [-p PIPELINE | --test SCRIPT] [-o OUT] [options]", R"(
  lockstep reduce big.mlir -p canonicalize -o small.mlir
  lockstep reduce big.mlir -p my-pass --opt ./my-opt -o small.mlir
  lockstep reduce reproducer.mlir -o small.mlir    # it names its own pipeline
  lockstep reduce big.mlir --test ./still-fails.sh -o small.mlir
)",
    runReduce};
