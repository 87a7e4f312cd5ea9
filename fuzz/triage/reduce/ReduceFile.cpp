// The work of the command `reduce`.

#include "fuzz/triage/reduce/ReduceFile.h"

#include "fuzz/pipeline/Source.h"
#include "fuzz/triage/Group.h"
#include "fuzz/triage/Triage.h"
#include "fuzz/triage/reduce/Candidate.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace std::chrono_literals;

namespace lockstep {
namespace {

using Clock = std::chrono::steady_clock;

/// Writes `start` now, so that a file that cannot be written costs no work.
Error keepProgress(ReduceOptions &options, StringRef output, StringRef start) {
  // A stream cannot be written twice.
  if (isStream(output))
    return Error::success();
  options.onProgress = [output](StringRef program) {
    consumeError(writeAtomically(output, program));
  };
  return writeAtomically(output, start);
}

/// A pass that damages memory may hang where it crashed before, and should not
/// cost the user's whole limit each time.
std::chrono::milliseconds getPatience(const Lab &lab, const Examined &failing) {
  if (failing.fault.verdict != Verdict::Crash || failing.fault.isRunaway())
    return lab.passTime;
  return std::min(lab.passTime, quickPassTime + failing.finding.ops * 1ms);
}

bool failsWithoutHint(Lab &lab, Finding finding) {
  finding.args = finding.input = "";
  std::optional<Examined> examined = expectedToOptional(
      examine(lab, finding, Depth::Verdict, CompareOptions().inputs));
  return examined && examined->fault.verdict == finding.kind;
}

/// A user's test of whether a program is still of interest.
class Script {
public:
  Script(std::vector<std::string> command, Limits limits)
      : command(std::move(command)), limits(limits) {}

  /// The exit status, or an error if the script could not be run to its end.
  Expected<int> run(StringRef program) const;

  /// The last word is the file that the program is written to.
  std::vector<std::string> command;
  Limits limits;
};

Expected<int> Script::run(StringRef program) const {
  if (Error error = writeAtomically(command.back(), program))
    return error;
  // The child has a process group of its own, so all that the script starts
  // ends with it.
  Isolated isolated = isolate(
      [&](Channel &channel) {
        SmallVector<StringRef> words(command.begin(), command.end());
        std::string message;
        bool notStarted = false;
        std::optional<StringRef> streams[] = {"", "", ""};
        int status = sys::ExecuteAndWait(words.front(), words, std::nullopt,
                                         streams, 0, 0, &message, &notStarted);
        channel.send(notStarted ? message : std::to_string(status));
      },
      limits);
  int status = 0;
  if (isolated.death ||
      StringRef(isolated.messages[0]).getAsInteger(10, status))
    return createStringError(
        "cannot run '" + command.front() + "': " +
        (isolated.death ? isolated.death->describe() : isolated.messages[0]));
  return status;
}

} // namespace

Expected<Examined> reduceToFile(Lab &lab, const Examined &failing,
                                StringRef output, ReduceOptions options) {
  if (Error error = keepProgress(options, output, failing.finding.before))
    return error;
  SaveAndRestore hurried(lab.passTime, getPatience(lab, failing));
  Clock::time_point start = Clock::now();
  Expected<Examined> reduced = reduceCase(lab, failing, options);
  if (!reduced)
    return reduced;
  // A constant that became an argument may be one that no guess will hit.
  if (failing.fault.differs() && !failsWithoutHint(lab, reduced->finding) &&
      (options.time == 0ms || Clock::now() - start < options.time / 2) &&
      failsWithoutHint(lab, failing.finding)) {
    options.needsNoHint = true;
    options.time /= 2;
    options.onProgress = nullptr;
    if (Error error = reduceCase(lab, failing, options).moveInto(*reduced))
      return error;
  }
  if (Error error = writeAtomically(output, reduced->finding.before))
    return error;
  return reduced;
}

Expected<Examined> blameReduced(Lab &lab, Examined reduced) {
  // The hang has been seen under the full limit, which each step here would
  // cost.
  SaveAndRestore hurried(lab.passTime,
                         reduced.fault.isRunaway()
                             ? std::min(quickPassTime, lab.passTime)
                             : getPatience(lab, reduced));
  std::string pipeline = reduced.finding.pipeline;
  if (Error error = shrinkPipeline(lab, reduced, /*dropOptions=*/true))
    return error;
  if (reduced.finding.pipeline != pipeline &&
      reduced.fault.manner != erraticCrash)
    if (Error error =
            examine(lab, reduced.finding, Depth::Divergence).moveInto(reduced))
      return error;
  reduced.finding.cause = getCause(reduced);
  return reduced;
}

Expected<std::string> storeAsFinding(Lab &lab, const Finding &failing,
                                     StringRef directory) {
  Expected<Store> store = Store::open(directory);
  if (!store)
    return store.takeError();
  Expected<Triaged> triaged =
      Triage(lab.toolkit, lab.host, *store, {.origin = "reduce"})
          .process(failing);
  if (!triaged)
    return triaged.takeError();
  if (triaged->status == Triaged::Status::Vanished)
    return createStringError("it did not fail again, so no finding is stored");
  return store->getFolder(triaged->finding.name);
}

Expected<ScriptResult> reduceWithScript(Lab &lab, StringRef program,
                                        StringRef name,
                                        ArrayRef<std::string> command,
                                        StringRef output,
                                        ReduceOptions options) {
  auto countOps = [&](StringRef text) -> Expected<unsigned> {
    auto module = parseModule({text}, name, lab.getContext());
    if (!module)
      return module.takeError();
    return reduce::countOps(**module);
  };
  ScriptResult result;
  if (Error error = countOps(program).moveInto(result.opsBefore))
    return error;

  SmallString<128> folder;
  if (std::error_code code = sys::fs::createUniqueDirectory("lockstep", folder))
    return createFileError(folder, code);
  scope_exit clean([&] { std::ignore = sys::fs::remove_directories(folder); });
  Script script(command, {.time = 0ms, .memory = 0});
  script.command.push_back((folder + "/candidate.mlir").str());
  if (std::string &path = script.command.front(); !sys::fs::exists(path))
    if (ErrorOr<std::string> found = sys::findProgramByName(path))
      path = *found;

  Clock::time_point start = Clock::now();
  Expected<int> status = script.run(program);
  if (!status)
    return status.takeError();
  if (*status != 0)
    return createStringError("'" + command.front() + "' exits with " +
                             Twine(*status) + " on '" + name +
                             "'; it must exit with 0 on a program to keep");
  // An edit may make a program that the script runs for ever.
  script.limits.time =
      lab.host.limits.time +
      10 * std::chrono::ceil<std::chrono::milliseconds>(Clock::now() - start);
  options.test = [&](StringRef candidate) {
    return expectedToOptional(script.run(candidate)) == 0;
  };

  if (Error error = keepProgress(options, output, program))
    return error;
  Examined failing;
  failing.finding.pipeline = Pipeline().str();
  failing.finding.before = program;
  failing.finding.function.clear();
  Expected<Examined> reduced = reduceCase(lab, failing, options);
  if (!reduced)
    return reduced.takeError();
  if (Error error = writeAtomically(output, reduced->finding.before))
    return error;
  if (Error error = countOps(reduced->finding.before).moveInto(result.opsAfter))
    return error;
  return result;
}

} // namespace lockstep
