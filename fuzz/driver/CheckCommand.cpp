// The commands `check` and `prove`.

#include "fuzz/check/Session.h"
#include "fuzz/driver/Command.h"
#include "fuzz/driver/Exhaustive.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace lockstep;
using namespace llvm;

namespace {
/// The options that the two commands share.
struct CheckFlags {
  Expected<SessionOptions> get(Toolkit &toolkit) const;
  Expected<int> run(const SessionOptions &options) const;
  std::optional<std::string> suggestNextStep(const Record &record) const;

  cl::list<std::string> files{cl::Positional};
  cl::opt<std::string> after{
      "after", cl::value_desc("file"),
      cl::desc("Compare with this file, and run no pass")};
  cl::list<std::string> entries{
      "entry", cl::value_desc("name"),
      cl::desc("Only this function; may be repeated")};
  cl::opt<std::string> args{
      "args", cl::value_desc("json"),
      cl::desc("Try these arguments first, such as '[3, [1.0, 2.0]]'")};
  cl::list<std::string> where{
      "where", cl::value_desc("condition"),
      cl::desc("Only inputs that meet this, such as '%n > 0'")};
  cl::opt<bool> allowUndecided{
      "allow-undecided",
      cl::desc("Exit with 0, and not 3, if some function is undecided")};
  PipelineFlags pipelines;
  HostFlags host;
  MeaningFlags meaning;
  JsonFlag json;
  JobsFlag jobs;
};
} // namespace

Expected<SessionOptions> CheckFlags::get(Toolkit &toolkit) const {
  SessionOptions options;
  options.files.assign(files.begin(), files.end());
  options.after = after;
  for (StringRef name : entries)
    options.functions.push_back(name.ltrim('@').str());
  options.jobs = jobs.get();
  options.semantics = &toolkit.semantics;
  options.makeContext = [&toolkit] { return toolkit.makeContext(); };

  if (after.getNumOccurrences() && !pipelines.pipelines.empty())
    return createStringError("give -p or --after, but not both");
  if (after.getNumOccurrences() && (files.size() != 1 || after.empty()))
    return createStringError("--after compares one file with one other");
  if (Error error = meaning.get().moveInto(options.check))
    return error;
  options.check.args = args;
  for (StringRef text : where) {
    Expected<Precondition> condition = Precondition::parse(text);
    if (!condition)
      return createStringError("--where '" + text +
                               "': " + toString(condition.takeError()));
    options.check.where.push_back(std::move(*condition));
  }
  if (Error error = host.open(toolkit).moveInto(options.host))
    return error;
  if (Error error = pipelines.resolve(options.host).moveInto(options.pipelines))
    return error;
  return options;
}

std::optional<std::string>
CheckFlags::suggestNextStep(const Record &record) const {
  if (record.verdict == Verdict::Conditional)
    return "accept: --assume " + join(getNames(record.needs), ",");
  if (!isFault(record.verdict) || record.pipeline.empty())
    return std::nullopt;

  std::string command = "reduce: lockstep reduce " +
                        quoteForShell(record.file) + " -p " +
                        quoteForShell(record.pipeline);
  auto repeat = [&](const cl::Option &flag, StringRef value) {
    if (flag.getNumOccurrences())
      command += formatv(" --{0} {1}", flag.ArgStr, quoteForShell(value));
  };
  if (record.verdict == Verdict::Miscompile && record.function != "f")
    command += " --entry " + quoteForShell(record.function);
  if (record.verdict == Verdict::Hang)
    repeat(host.passTimeout,
           formatv("{0:f3}", host.passTimeout.getValue()).str());
  repeat(host.opt, host.opt);
  repeat(host.lower, host.lower);
  repeat(meaning.indexWidth, std::to_string(meaning.indexWidth));
  for (const cl::list<std::string> *list :
       {std::addressof(host.dialectPlugins), std::addressof(host.passPlugins),
        std::addressof(meaning.assume)})
    for (StringRef value : *list)
      repeat(*list, value);
  return command + " -o reduced.mlir";
}

Expected<int> CheckFlags::run(const SessionOptions &options) const {
  if (options.files.empty())
    return createStringError("name a file to check; see --help");
  Tally tally;
  unsigned numRecords = 0, numShown = 0;
  outs().enable_colors(!json && outs().has_colors());
  errs().enable_colors(errs().has_colors());
  auto report = [&](Record record) {
    tally.add(record);
    ++numRecords;
    if (std::optional<std::string> step = suggestNextStep(record))
      record.notes.push_back(std::move(*step));
    if (json)
      record.printJson(outs());
    outs().flush();
    if (record.verdict == Verdict::Error) {
      record.printDiagnostic(errs());
      ++numShown;
    } else if (!json && record.verdict != Verdict::Unchanged) {
      record.printDiagnostic(outs());
      ++numShown;
    }
  };
  Error error = checkFiles(options, report);
  if (!json && (numRecords > 1 || numShown < numRecords)) {
    outs() << (numShown ? "\n" : "");
    tally.printTable(outs());
  }
  if (error)
    return error;
  return tally.getExitCode(options.check.prove.has_value(), allowUndecided);
}

static Expected<int> runCheck(Invocation &invocation) {
  CheckFlags flags;
  cl::opt<unsigned> inputs(
      "inputs", cl::value_desc("count"), cl::init(CompareOptions().inputs),
      cl::desc("The most defined inputs for a function (default 1024)"));
  cl::opt<uint64_t> seed("seed", cl::value_desc("number"),
                         cl::desc("Choose other inputs"));
  invocation.parse();

  if (inputs == 0)
    return createStringError("--inputs must be at least 1");
  Expected<SessionOptions> options = flags.get(invocation.toolkit);
  if (!options)
    return options.takeError();
  CompareOptions &compare = options->check.compare;
  if (inputs > compare.inputs)
    compare.totalSteps = compare.totalSteps / compare.inputs * inputs;
  compare.inputs = inputs;
  compare.seed = seed;
  return flags.run(*options);
}

static Error makeWritableFolder(StringRef folder) {
  std::error_code code = sys::fs::create_directories(folder);
  if (!code)
    code = sys::fs::access(folder + "/.", sys::fs::AccessMode::Write);
  if (code)
    return createStringError("cannot write to '" + folder +
                             "': " + code.message());
  return Error::success();
}

static Expected<int> runProve(Invocation &invocation) {
  CheckFlags flags;
  cl::opt<double> timeout("timeout", cl::value_desc("seconds"), cl::init(10),
                          cl::desc("The time for one function (default 10)"));
  cl::opt<std::string> emitSmt(
      "emit-smt", cl::value_desc("folder"),
      cl::desc("Write each obligation there, as SMT-LIB"));
  ExhaustiveFlags exhaustive;
  invocation.parse();

  Expected<SessionOptions> options = flags.get(invocation.toolkit);
  if (!options)
    return options.takeError();
  ProveOptions &prove = options->check.prove.emplace();
  if (Error error = toDuration("timeout", timeout).moveInto(prove.timeout))
    return error;
  options->smtFolder = emitSmt;
  if (!emitSmt.empty())
    if (Error error = makeWritableFolder(emitSmt))
      return error;
  if (exhaustive.areGiven())
    return exhaustive.run(invocation.toolkit.families, *options, flags.json,
                          flags.allowUndecided);
  return flags.run(*options);
}

const Command lockstep::checkCommand = {
    "check", "Compare each function before and after a pass, on many inputs",
    "FILE... [-p PIPELINE | --after FILE] [options]", R"(
  lockstep check loop.mlir -p scf-for-loop-peeling
  lockstep check test/*.mlir                    # the passes of their RUN lines
  lockstep check before.mlir --after after.mlir --args '[3, 7]'
  lockstep check test.mlir --opt ./foo-opt --lower convert-foo-to-arith
)",
    runCheck};

const Command lockstep::proveCommand = {
    "prove",
    "Prove each function right for all inputs, or find one that differs",
    "FILE... [-p PIPELINE | --after FILE] [options]", R"(
  lockstep prove loop.mlir -p loop-invariant-code-motion
  lockstep prove before.mlir --after after.mlir --where '%n > 0'
  lockstep prove loop.mlir -p canonicalize --timeout 60 --emit-smt obligations
  lockstep prove -p cse --exhaustive 3
)",
    runProve};
