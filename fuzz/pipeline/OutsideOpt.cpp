// Runs pipelines in another program.

#include "fuzz/pipeline/OutsideOpt.h"

#include "fuzz/pipeline/Child.h"
#include "fuzz/pipeline/Source.h"
#include "fuzz/pipeline/Upgrade.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

#include <csignal>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace lockstep;
using namespace llvm;
using namespace std::chrono_literals;

static constexpr StringLiteral separator = "\n// -----\n";
/// The program buffers its output, so what is missing after a crash stems from
/// at most this much input before the one at fault.
static constexpr size_t bufferedBytes = 16 << 10;

struct OutsideOpt::Call {
  std::string output, errors;
  int exitCode = 0;
  std::optional<Death> death;
};

static bool isModule(StringRef output) {
  return output.contains("\"builtin.module\"(");
}

/// The message of the first error in a log; empty if there is none.
static StringRef findError(StringRef log) {
  return log.split("error: ").second.split('\n').first.trim();
}

static std::vector<std::string> getArguments(const Pipeline &pipeline) {
  std::vector<std::string> arguments = {"--allow-unregistered-dialect",
                                        "--mlir-print-op-generic",
                                        "--mlir-disable-threading"};
  if (!pipeline.steps.empty())
    arguments.push_back("--pass-pipeline=" + pipeline.str());
  return arguments;
}

/// MLIR 16 runs a pipeline that is stored in its input, unasked.
static std::string disarm(std::string input) {
  StringRef key = "mlir_reproducer";
  for (size_t at = 0; (at = input.find(key, at)) != std::string::npos;)
    input[at] = 'x';
  return input;
}

Expected<std::shared_ptr<OutsideOpt>>
OutsideOpt::open(StringRef program, std::vector<std::string> flags,
                 Limits limits) {
  auto fail = [&](StringRef cause) {
    return createStringError("cannot run --opt '" + program + "': " + cause);
  };
  ErrorOr<std::string> path = sys::findProgramByName(program);
  if (!path)
    return fail(sys::fs::exists(program)
                    ? "it is not on the PATH; write ./ before its name"
                    : "it is not on the PATH");
  if (!sys::fs::exists(*path))
    return fail("no such file");
  if (!sys::fs::can_execute(*path))
    return fail("it is not an executable file");

  auto opt = std::make_shared<OutsideOpt>();
  opt->name = program;
  opt->path = *path;
  opt->flags = std::move(flags);
  opt->limits = limits;
  return opt;
}

OutsideOpt::Call OutsideOpt::call(ArrayRef<std::string> arguments,
                                  StringRef input, size_t numInputs) const {
  std::vector<const char *> argv = {path.c_str()};
  for (const std::string &word : concat<const std::string>(flags, arguments))
    argv.push_back(word.c_str());
  argv.push_back(nullptr);

  MemoryFile standardInput(disarm(input.str()));
  auto body = [&](int socket) {
    dup2(standardInput.getDescriptor(), STDIN_FILENO);
    // The socket stays open, so that its end wakes the parent.
    fcntl(socket, F_SETFD, 0);
    // The parent never writes to it, so it stirs only if the parent dies. That
    // then kills the whole group, for the program may be a script with
    // children.
    fcntl(socket, F_SETOWN, -getpid());
    fcntl(socket, F_SETSIG, SIGKILL);
    fcntl(socket, F_SETFL, O_ASYNC);
    setenv("LLVM_DISABLE_SYMBOLIZATION", "1", /*overwrite=*/1);
    execv(path.c_str(), const_cast<char **>(argv.data()));
    errs() << sys::StrError() << "\n";
    _exit(127);
  };
  Limits allowed = limits;
  if (allowed.time != 0ms)
    allowed.time += 10ms * (numInputs - 1);
  Child child(body, allowed);
  Death death = *child.finish().death;

  Call result{child.output.read(), child.errors.read()};
  result.exitCode = WEXITSTATUS(*child.status);
  bool finished = death.cause == Death::Cause::Crash && !death.signal &&
                  (result.exitCode == 0 || death.assertion.empty());
  if (!finished)
    result.death = std::move(death);
  return result;
}

Error OutsideOpt::complain(const Call &call) const {
  std::string what;
  auto quote = [](StringRef text) {
    std::string line;
    raw_string_ostream(line).write_escaped(
        text.trim().split('\n').first.take_front(200));
    return line;
  };
  if (call.death && call.death->cause == Death::Cause::Hang)
    what = "hangs: it gave no answer in " +
           std::to_string(limits.time.count()) + " ms (see --pass-timeout)";
  else if (call.death && call.death->signal)
    what = "was killed by signal " + std::to_string(call.death->signal) + " (" +
           call.death->describe() + ")";
  else if (call.death)
    what = "died: " + call.death->describe();
  else if (call.exitCode != 0)
    what = "failed with exit code " + std::to_string(call.exitCode) + ": " +
           quote(call.errors);
  else if (StringRef(call.output).trim().empty())
    what = "printed nothing, where MLIR was expected";
  else
    what = "printed something that is not MLIR: '" + quote(call.output) + "'";
  return createStringError("--opt '" + name + "' " + what);
}

Error OutsideOpt::checkAlive() {
  if (knownAlive)
    return Error::success();
  Call probe = call(getArguments({}));
  knownAlive = !probe.death && probe.exitCode == 0 && isModule(probe.output);
  return knownAlive ? Error::success() : complain(probe);
}

StringRef OutsideOpt::getVersion() {
  if (!version) {
    std::string banner = call({"--version"}).output;
    version =
        StringRef(banner).split("LLVM version ").second.take_until(isSpace);
  }
  return *version;
}

unsigned OutsideOpt::getMajorVersion() {
  unsigned major = 0;
  getVersion().consumeInteger(10, major);
  return major;
}

const StringSet<> &OutsideOpt::getDialects() {
  if (!dialects) {
    std::string listing = call({"--show-dialects"}).output;
    SmallVector<StringRef> names;
    SplitString(StringRef(listing).split(':').second, names, ", \r\n");
    dialects.emplace().insert_range(names);
  }
  return *dialects;
}

ArrayRef<std::string> OutsideOpt::getPasses() {
  if (!passes)
    passes = parsePassList(call({"--help"}).output);
  return *passes;
}

Expected<Pipeline> OutsideOpt::resolve(Pipeline pipeline) {
  // What this process knows of a pass spares the program a failed try.
  for (Pipeline::Step &step : pipeline.steps)
    if (step.anchors.empty() && pipeline.bare && isRegisteredPass(step.name))
      step.anchors =
          cantFail(resolvePipeline({{{step.name}}})).steps.front().anchors;
  pipeline.bare = false;

  // Gives the complaint, if the program has one about the pipeline itself.
  auto probe = [&](const Pipeline &candidate) -> Expected<std::string> {
    Call result = call(getArguments(candidate));
    if (!result.death && result.exitCode == 0) {
      knownAlive = isModule(result.output);
      return knownAlive ? Expected<std::string>("") : complain(result);
    }
    if (Error error = checkAlive())
      return error;
    // A pass may well decline an empty module, or crash on one.
    StringRef log = result.errors;
    bool badPipeline = log.contains("failed to add `") ||
                       log.contains("does not refer to a registered pass") ||
                       log.contains("restricted to '") ||
                       log.contains("pass on an unsupported operation");
    return badPipeline ? result.errors : "";
  };
  Expected<std::string> complaint = probe(pipeline);
  if (!complaint)
    return complaint.takeError();
  if (complaint->empty())
    return pipeline;

  for (Pipeline::Step &step : pipeline.steps) {
    if (complaint = probe({{step}}); !complaint)
      return complaint.takeError();
    StringRef log = *complaint;
    if (log.empty())
      continue;
    if (log.contains("does not refer to a registered pass"))
      return unknownName("pass of " + name + ":", step.name, getPasses());
    StringRef anchor = log.split("restricted to '").second.split('\'').first;
    if (log.contains("pass on an unsupported operation"))
      anchor = "func.func";
    if (anchor.empty() || !step.anchors.empty())
      return createStringError("--opt '" + name + "' refuses '" +
                               Pipeline{{step}}.str() +
                               "': " + log.trim().split('\n').first);
    step.anchors.push_back(anchor.str());
  }
  return pipeline;
}

Expected<OutsideOpt::Output>
OutsideOpt::runOne(StringRef input, ArrayRef<std::string> arguments) {
  auto wasStopped = [](const Call &call) {
    return call.death && call.death->cause == Death::Cause::Crash &&
           is_contained({SIGKILL, SIGTERM, SIGINT, SIGHUP}, call.death->signal);
  };
  Call result = call(arguments, input);
  // Those signals come from another process, so they say nothing of the pass.
  if (wasStopped(result))
    result = call(arguments, input);
  if (wasStopped(result))
    return complain(result);

  if (!result.death && result.exitCode == 0) {
    if (!isModule(result.output))
      return complain(result);
    return Output{std::move(result.output)};
  }
  if (!result.death && result.exitCode != 1)
    return complain(result);
  if (Error error = checkAlive())
    return error;
  if (!result.death)
    return Output{"", {{Verdict::Rejected, findError(result.errors).str()}}};
  Verdict verdict = result.death->cause == Death::Cause::Hang ? Verdict::Hang
                                                              : Verdict::Crash;
  return Output{"",
                {{verdict, result.death->describe(), result.death->frames}}};
}

/// The first error that `log` places in lines `first` to `last` of a batch.
/// Older versions give the line at which the input starts instead.
static StringRef findErrorBetween(StringRef log, size_t first, size_t last) {
  for (StringRef line : split(log, '\n')) {
    size_t number;
    if (!line.split("<stdin>:").second.consumeInteger(10, number) &&
        number >= first && number <= last && !findError(line).empty())
      return findError(line);
  }
  return "";
}

Expected<std::vector<OutsideOpt::Output>>
OutsideOpt::runBatch(ArrayRef<std::string> inputs,
                     ArrayRef<std::string> arguments) {
  std::vector<Output> outputs;
  std::vector<std::string> batchArguments = arguments;
  batchArguments.emplace_back("--split-input-file");
  auto takeAlone = [&]() -> Error {
    return runOne(inputs.consume_front(), arguments)
        .moveInto(outputs.emplace_back());
  };

  // Bytecode cannot be joined to anything.
  while (any_of(inputs, isBytecode))
    if (Error error = takeAlone())
      return error;
  while (inputs.size() > 1) {
    Call batch = call(batchArguments, join(inputs, separator), inputs.size());
    SmallVector<StringRef> pieces;
    StringRef(batch.output).split(pieces, separator.drop_front());
    bool complete = !batch.death && pieces.size() == inputs.size();
    // Up to a death, the pieces are whole; otherwise they cannot be told apart.
    if (!complete)
      pieces.truncate(batch.death ? std::min(pieces.size(), inputs.size()) - 1
                                  : 0);

    size_t line = 0;
    for (StringRef piece : pieces) {
      size_t first = line;
      line += StringRef(inputs.front()).count('\n') + 2;
      StringRef message;
      if (isModule(piece))
        outputs.push_back({piece.str()});
      else if (message = findErrorBetween(batch.errors, first, line - 1);
               !message.empty())
        outputs.push_back({"", {{Verdict::Rejected, message.str()}}});
      else if (Error error = takeAlone())
        return error;
      else
        continue;
      inputs = inputs.drop_front();
    }

    // The input at fault is among the next few.
    for (size_t bytes = 0; !inputs.empty() && bytes < bufferedBytes;) {
      bytes += inputs.front().size();
      if (Error error = takeAlone())
        return error;
      if (outputs.back().failure && isFault(outputs.back().failure->verdict))
        break;
    }
  }
  if (!inputs.empty())
    if (Error error = takeAlone())
      return error;
  return outputs;
}

Expected<std::vector<OutsideOpt::Output>>
OutsideOpt::run(ArrayRef<std::string> inputs, const Pipeline &pipeline) {
  Expected<std::vector<Output>> outputs =
      runBatch(inputs, getArguments(pipeline));
  if (!outputs)
    return outputs;
  for (Output &output : *outputs)
    upgrade(output.text, [&] { return getMajorVersion(); });

  // The parser, the verifier and a pass all fail alike. To tell which did, run
  // what failed again with one of them left out.
  auto runAgain = [&](ArrayRef<std::string> arguments,
                      function_ref<void(Output &, const Output &)> compare) {
    std::vector<std::string> failed;
    std::vector<Output *> first;
    for (auto [input, output] : zip(inputs, *outputs))
      if (output.failure && !output.unreadable &&
          output.failure->verdict == Verdict::Rejected) {
        failed.push_back(input);
        first.push_back(&output);
      }
    Expected<std::vector<Output>> second = runBatch(failed, arguments);
    if (second)
      for (auto [old, again] : zip(first, *second))
        compare(*old, again);
    return second.takeError();
  };

  if (pipeline.steps.empty()) {
    for (Output &output : *outputs)
      output.unreadable = output.failure.has_value();
    return outputs;
  }
  auto blameInput = [](Output &old, const Output &again) {
    old.unreadable = again.failure.has_value();
  };
  auto blameVerifier = [](Output &old, const Output &again) {
    if (!again.failure || again.failure->message != old.failure->message)
      old.failure->verdict = Verdict::InvalidIR;
    else if (old.failure->message.empty())
      old.failure->message = "a pass failed without a message";
  };
  std::vector<std::string> unverified = getArguments(pipeline);
  unverified.emplace_back("--verify-each=0");
  if (Error error = runAgain(getArguments({}), blameInput))
    return error;
  if (Error error = runAgain(unverified, blameVerifier))
    return error;
  return outputs;
}
