// The command `run`.

#include "fuzz/check/SourceNames.h"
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
                      StringRef printed) {
  json::OStream out(outs());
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
  outs() << '\n';
}

static void printText(const Outcome &outcome, const core::Program &program,
                      StringRef printed, StringRef file) {
  outs() << printed;
  if (outcome.status != Status::Returned) {
    outs().flush();
    errs() << file;
    if (outcome.site.line)
      errs() << ':' << outcome.site.line << ':' << outcome.site.column;
    errs() << ": " << getStatusName(outcome.status) << ": " << outcome.reason
           << (outcome.status == Status::Timeout ? " (see --steps)\n" : "\n");
    return;
  }
  for (auto [result, port] : zip(outcome.results, program.signature.results))
    if (port.form != core::Port::Form::None)
      outs() << formatDatum(result) << '\n';
  for (const Snapshot &snapshot : outcome.memory)
    if (snapshot.name.starts_with("argument"))
      outs() << snapshot.name << ": " << formatDatum(snapshot.contents) << '\n';
}

static Expected<int> runRun(Invocation &invocation) {
  cl::opt<std::string> file(cl::Positional);
  cl::opt<std::string> entryName(
      "entry", cl::value_desc("name"),
      cl::desc("The function (default: the only one, main, entry or f)"));
  cl::opt<std::string> args(
      "args", cl::value_desc("json"), cl::init("[]"),
      cl::desc("Its arguments, such as '[3, [1.0, 2.0]]'"));
  cl::opt<uint64_t> steps(
      "steps", cl::value_desc("count"), cl::init(500'000'000),
      cl::desc("Time out after this many steps (default 500000000)"));
  HostFlags hostFlags;
  MeaningFlags meaning;
  meaning.assume.removeArgument();
  JsonFlag json;
  invocation.parse();

  if (file.empty())
    return createStringError("name a file to run; see --help");
  CheckOptions options;
  PassHost host;
  std::string contents;
  if (Error error = meaning.get().moveInto(options))
    return error;
  if (Error error = hostFlags.open(invocation.toolkit).moveInto(host))
    return error;
  if (Error error = readFile(file).moveInto(contents))
    return error;

  std::unique_ptr<mlir::MLIRContext> context = invocation.toolkit.makeContext();
  std::vector<Module> modules;
  std::string unreadable;
  for (Chunk chunk : splitChunks(contents)) {
    Expected<Module> module = readChunk(chunk, file, host, *context);
    if (module)
      modules.push_back(std::move(*module));
    else if (std::string problem = toString(module.takeError());
             unreadable.empty() && !chunk.expectsError())
      unreadable = problem;
  }
  FunctionOpInterface entry;
  Error missing =
      findEntry(modules, StringRef(entryName).ltrim('@')).moveInto(entry);
  // The function that the user means may be in the chunk that does not parse.
  if (!unreadable.empty() && (missing || entryName.empty())) {
    consumeError(std::move(missing));
    return createStringError(unreadable);
  }
  if (missing)
    return missing;

  SourceNames names;
  names.addText(file, {contents});
  Translation translation(invocation.toolkit.semantics, options.indexWidth);
  core::Program program;
  Interpreter interpreter;
  std::string unsupported =
      toString(translation.translate(entry, program, {std::ref(names)}));
  Outcome refused{Status::Unsupported, unsupported};
  const Outcome *outcome = &refused;
  if (unsupported.empty()) {
    Expected<Input> input = parseArguments(args, program.signature);
    if (!input)
      return createStringError("--args for @" + entry.getName() + ": " +
                               toString(input.takeError()));
    interpreter.load(program);
    outcome = &interpreter.run(*input, {.steps = steps, .eventsWrite = false});
  }

  std::string printed;
  raw_string_ostream os(printed);
  printEvents(os, program, outcome->events);
  if (json)
    printJson(*outcome, program, printed);
  else
    printText(*outcome, program, printed, file);
  return outcome->status == Status::Returned ? ExitOk : ExitUndecided;
}

const Command lockstep::runCommand = {"run", "Interpret one function",
                                      "FILE [options]", R"(
  lockstep run gcd.mlir --args '[12, 18]'
  lockstep run kernels.mlir --entry dot --args '[[1.0, 2.0], [3.0, 4.0]]' --json
)",
                                      runRun};
