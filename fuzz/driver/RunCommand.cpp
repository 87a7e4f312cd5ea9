// The command `run`.

#include "fuzz/check/SourceNames.h"
#include "fuzz/check/Wire.h"
#include "fuzz/driver/Command.h"
#include "oracle/interpret/Interpreter.h"
#include "oracle/interpret/Json.h"
#include "oracle/interpret/Print.h"

#include "llvm/Support/FormatVariadic.h"

using namespace lockstep;
using namespace llvm;
using mlir::FunctionOpInterface;
using Module = mlir::OwningOpRef<mlir::ModuleOp>;
using Status = Outcome::Status;

static Expected<Module> readChunk(Chunk chunk, StringRef file,
                                  const PassHost &host,
                                  mlir::MLIRContext &context) {
  auto take = [&](Transformed result) -> Expected<Module> {
    if (result.failure)
      return createStringError(file + ": " + result.failure->message);
    return std::move(result.after);
  };
  if (host.opt) {
    auto outputs =
        host.opt->run(chunk.text.str(), host.lower.value_or(Pipeline()));
    if (!outputs)
      return outputs.takeError();
    return take(readOutput(outputs->front(), context));
  }
  Expected<Module> module = parseModule(chunk, file, context);
  if (!module || !host.lower)
    return module;
  Expected<Transformer> lower = Transformer::create(host, *host.lower, context);
  if (!lower)
    return lower.takeError();
  return take(cantFail(lower->run(**module)));
}

/// With no name: the only function, or else one with an entry's usual name.
static Expected<FunctionOpInterface> findEntry(ArrayRef<Module> modules,
                                               StringRef name) {
  auto find = [&](StringRef wanted) -> FunctionOpInterface {
    for (const Module &module : modules)
      if (FunctionOpInterface found = findFunction(*module, wanted))
        return found;
    return nullptr;
  };
  std::vector<std::string> names;
  for (const Module &module : modules)
    for (FunctionPair &pair : chooseFunctions(*module))
      names.push_back(std::move(pair.name));

  if (!name.empty()) {
    FunctionOpInterface entry = find(name);
    if (!entry)
      return unknownName("function", name, names);
    if (entry.isExternal())
      return createStringError("@" + name + " has no body");
    return entry;
  }
  if (names.size() == 1)
    return find(names.front());
  for (StringRef usual : {"main", "entry", "f"})
    if (is_contained(names, usual))
      return find(usual);
  if (names.empty())
    return createStringError("there is no function to run");
  return createStringError("there are several functions, such as @" +
                           names.front() + "; choose one with --entry");
}

static StringRef getStatusName(Status status) {
  switch (status) {
  case Status::Returned:
    return "ok";
  case Status::Aborted:
    return "abort";
  case Status::Undefined:
    return "undefined";
  case Status::Timeout:
  case Status::Endless:
    return "timeout";
  case Status::Unsupported:
    break;
  }
  return "unsupported";
}

static void printJson(const Outcome &outcome, const core::Program &program,
                      StringRef printed, raw_ostream &os) {
  json::OStream out(os);
  auto addRaw = [&](StringRef key, StringRef text) {
    out.attributeBegin(key);
    out.rawValue(text);
    out.attributeEnd();
  };
  bool returned = outcome.status == Status::Returned;
  out.object([&] {
    out.attribute("status", getStatusName(outcome.status));
    addRaw("results",
           returned ? formatResults(outcome, program.signature) : "[]");
    if (!returned)
      out.attribute("reason", json::fixUTF8(outcome.reason));
    if (returned && !outcome.memory.empty())
      out.attributeObject("memory", [&] {
        for (const Snapshot &snapshot : outcome.memory)
          addRaw(json::fixUTF8(snapshot.name), formatDatum(snapshot.contents));
      });
    if (!printed.empty())
      out.attribute("output", json::fixUTF8(printed));
  });
  os << '\n';
}

static void printText(const Outcome &outcome, const core::Program &program,
                      StringRef printed, StringRef file, raw_ostream &os,
                      raw_ostream &complaints) {
  os << printed;
  if (outcome.status != Status::Returned) {
    complaints << file;
    if (outcome.site.line)
      complaints << ':' << outcome.site.line << ':' << outcome.site.column;
    complaints << ": " << getStatusName(outcome.status) << ": "
               << outcome.reason
               << (outcome.status == Status::Timeout ? " (see --steps)\n"
                                                     : "\n");
    return;
  }
  for (auto [result, port] : zip(outcome.results, program.signature.results))
    if (port.form != core::Port::Form::None)
      os << formatDatum(result) << '\n';
  for (const Snapshot &snapshot : outcome.memory)
    if (snapshot.name.starts_with("argument"))
      os << snapshot.name << ": " << formatDatum(snapshot.contents) << '\n';
}

static void warnOfMadeUpValues(const core::Program &program, StringRef file,
                               raw_ostream &os) {
  StringSet<> named;
  for (const core::External &external : program.externals)
    if (external.effect != core::External::Effect::Prints &&
        (external.registered || !external.signature.results.empty()) &&
        named.insert(external.name).second)
      os << file << ": warning: " << external.name
         << " has no semantics, so what it computes is made up\n";
}

namespace {
struct RunFlags {
  RunFlags() { meaning.assume.removeArgument(); }

  cl::opt<std::string> file{cl::Positional};
  cl::opt<std::string> entry{
      "entry", cl::value_desc("name"),
      cl::desc("The function (default: the only one, main, entry or f)")};
  cl::opt<std::string> args{
      "args", cl::value_desc("json"), cl::init("[]"),
      cl::desc("Its arguments, such as '[3, [1.0, 2.0]]'")};
  cl::opt<uint64_t> steps{
      "steps", cl::value_desc("count"), cl::init(500'000'000),
      cl::desc("Time out after this many steps (default 500000000)")};
  HostFlags host;
  MeaningFlags meaning;
  JsonFlag json;
};
} // namespace

/// `modules` is filled, to own the result.
static Expected<FunctionOpInterface>
readEntry(const RunFlags &flags, StringRef contents, const PassHost &host,
          mlir::MLIRContext &context, std::vector<Module> &modules) {
  std::string unreadable;
  for (Chunk chunk : splitChunks(contents)) {
    Expected<Module> module = readChunk(chunk, flags.file, host, context);
    if (module)
      modules.push_back(std::move(*module));
    else if (std::string problem = toString(module.takeError());
             unreadable.empty() && !chunk.expectsError())
      unreadable = problem;
  }
  Expected<FunctionOpInterface> entry =
      findEntry(modules, StringRef(flags.entry).ltrim('@'));
  // The function that the user means may be in the chunk that does not parse.
  if (unreadable.empty() || (entry && !flags.entry.empty()))
    return entry;
  consumeError(entry.takeError());
  return createStringError(unreadable);
}

static Expected<int> interpret(const RunFlags &flags, const Toolkit &toolkit,
                               const PassHost &host, StringRef contents,
                               Channel &channel, raw_ostream &os,
                               raw_ostream &complaints) {
  CheckOptions options;
  if (Error error = flags.meaning.get().moveInto(options))
    return error;
  std::unique_ptr<mlir::MLIRContext> context = toolkit.makeContext();
  std::vector<Module> modules;
  FunctionOpInterface entry;
  if (Error error =
          readEntry(flags, contents, host, *context, modules).moveInto(entry))
    return error;
  // From here on, --steps is the limit.
  channel.restartClock({});

  SourceNames names;
  names.addText(flags.file, {contents});
  Translation translation(toolkit.semantics, options.indexWidth);
  core::Program program;
  Interpreter interpreter;
  std::string unsupported =
      toString(translation.translate(entry, program, {std::ref(names)}));
  Outcome refused{Status::Unsupported, unsupported};
  const Outcome *outcome = &refused;
  if (unsupported.empty()) {
    Expected<Input> input = parseArguments(flags.args, program.signature);
    if (!input)
      return createStringError("--args for @" + entry.getName() + ": " +
                               toString(input.takeError()));
    warnOfMadeUpValues(program, flags.file, complaints);
    interpreter.load(program);
    outcome =
        &interpreter.run(*input, {.steps = flags.steps, .eventsWrite = false});
  }

  std::string printed;
  raw_string_ostream events(printed);
  printEvents(events, program, outcome->events);
  if (flags.json)
    printJson(*outcome, program, printed, os);
  else
    printText(*outcome, program, printed, flags.file, os, complaints);
  return outcome->status == Status::Returned ? ExitOk : ExitUndecided;
}

static Expected<int> runRun(Invocation &invocation) {
  RunFlags flags;
  invocation.parse();
  if (flags.file.empty())
    return createStringError("name a file to run; see --help");
  PassHost host;
  std::string contents;
  if (Error error = flags.host.open(invocation.toolkit).moveInto(host))
    return error;
  if (Error error = readFile(flags.file).moveInto(contents))
    return error;

  // MLIR's parser and --lower may crash, and a program may eat all memory.
  int code = ExitError;
  std::string output, complaints, problem;
  auto work = [&](Channel &channel) {
    raw_string_ostream os(output), errors(complaints);
    problem = toString(interpret(flags, invocation.toolkit, host, contents,
                                 channel, os, errors)
                           .moveInto(code));
    channel.send(WireWriter()(code, output, complaints, problem).bytes);
  };
  Limits limits = host.limits;
  if (host.opt || !host.lower)
    limits.time = {};
  Isolated result = isolate(work, limits);
  if (result.death)
    return createStringError("cannot run '" + flags.file +
                             "': " + result.death->describe());
  WireReader{result.messages.front()}(code, output, complaints, problem);
  if (!problem.empty())
    return createStringError(problem);
  (outs() << output).flush();
  errs() << complaints;
  return code;
}

const Command lockstep::runCommand = {"run", "Interpret one function",
                                      "FILE [options]", R"(
  lockstep run gcd.mlir --args '[12, 18]'
  lockstep run kernels.mlir --entry dot --args '[[1.0, 2.0], [3.0, 4.0]]' --json
)",
                                      runRun};
