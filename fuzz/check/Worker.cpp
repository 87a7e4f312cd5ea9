// Parses a chunk, runs a pipeline on it, and judges its functions.

#include "fuzz/check/Worker.h"

#include "fuzz/check/SourceNames.h"
#include "fuzz/check/Wire.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace lockstep;
using namespace mlir;
using namespace std::chrono_literals;
using llvm::Expected;
using Module = OwningOpRef<ModuleOp>;

/// For steps that have budgets of their own, and should never come near it.
static constexpr std::chrono::milliseconds generousTime = 120s;
/// How long past its timeout the prover may take to say how far it came.
static constexpr std::chrono::milliseconds proverGrace = 1s;

std::string Request::serialize() const {
  return WireWriter()(slice, function).bytes;
}

class Worker::Prepared {
public:
  Prepared(const SessionOptions &options, const Unit &unit, Slice slice,
           Channel &channel)
      : slice(slice), options(options), unit(unit), channel(channel),
        context(options.makeContext()),
        checker(*options.semantics, options.check) {
    checker.options.nameOf = std::ref(names);
    ready = readBefore() && makeAfter() && pair();
  }

  void list();
  void judge(StringRef function);

  const Slice slice;

private:
  bool readBefore();
  bool makeAfter();
  bool pair();
  Module read(const Text &text, bool verify);
  std::optional<Transformed> run(const Pipeline &pipeline, ModuleOp module);
  bool lower(Module &module);
  std::optional<Judgement> setSource(const FunctionPair &pair);

  Record describe(const FunctionPair &pair) const;
  Record makeRecord(Verdict verdict, std::string reason) const;
  void send(Reply reply, const Record &record) {
    channel.send(static_cast<char>(reply) + record.serialize());
  }
  void risk(Verdict verdict, std::string reason,
            std::chrono::milliseconds time) {
    send(Reply::Risk, makeRecord(verdict, std::move(reason)));
    channel.restartClock(time);
  }
  bool isWanted(StringRef name) const {
    return options.functions.empty() ||
           llvm::is_contained(options.functions, name);
  }

  const SessionOptions &options;
  const Unit &unit;
  /// A worker has one, for all its life.
  Channel &channel;
  std::unique_ptr<MLIRContext> context;
  Module before, after;
  SourceNames names;
  Checker checker;
  std::vector<FunctionPair> pairs;
  llvm::StringMap<size_t> pairIndex;
  llvm::StringSet<> unchanged;
  bool ready;
};

Record Worker::Prepared::makeRecord(Verdict verdict, std::string reason) const {
  Record record = unit.known;
  record.verdict = verdict;
  record.reason = std::move(reason);
  return record;
}

Record Worker::Prepared::describe(const FunctionPair &pair) const {
  Record record = makeRecord(Verdict::Unknown, "");
  record.function = pair.name;
  FunctionOpInterface function = pair.before;
  auto where = dyn_cast<FileLineColLoc>(function.getLoc());
  if (where && where.getFilename() == record.file) {
    record.line = where.getLine();
    record.column = where.getColumn();
    return record;
  }
  // The location is lost, or is one that the text itself gives.
  StringRef text = unit.before->chunk.text;
  size_t offset = text.find((" @" + function.getName() + "(").str());
  if (offset != StringRef::npos)
    record.line += text.take_front(offset).count('\n');
  return record;
}

static bool hasUnregisteredOps(ModuleOp module) {
  return module
      .walk([](Operation *op) {
        return op->isRegistered() ? WalkResult::advance()
                                  : WalkResult::interrupt();
      })
      .wasInterrupted();
}

Module Worker::Prepared::read(const Text &text, bool verify) {
  Record failure = makeRecord(Verdict::Error, "");
  failure.file = text.file;
  failure.line = text.chunk.firstLine;
  Module module;
  std::string error = toString(
      parseModule(text.chunk, text.file, *context, verify).moveInto(module));
  names.addText(text.file, text.chunk);

  // The user's own text is the best, since it has their names and lines. But
  // the outside program may print its own ops' attributes in another way, and
  // generic form means what that program's version takes it to.
  if (text.generic && !text.generic->failure &&
      (!module || hasUnregisteredOps(*module) ||
       text.chunk.text.contains("\"builtin.module\"("))) {
    Transformed generic = readOutput(*text.generic, *context);
    if (generic.failure)
      send(Reply::Verdict,
           makeRecord(Verdict::Unsupported, generic.failure->message));
    return std::move(generic.after);
  }
  if (text.generic && text.generic->failure && (verify || !module)) {
    failure.reason = "--opt cannot read it: " + text.generic->failure->message;
  } else if (module) {
    return module;
  } else {
    StringRef rest = StringRef(error).drop_front(text.file.size() + 1);
    rest.consumeInteger(10, failure.line);
    rest.consume_front(":");
    rest.consumeInteger(10, failure.column);
    failure.reason = rest.drop_front(2);
    if (rest.contains("Dialect `") || rest.contains("is unknown"))
      failure.notes = {"name a program that knows it with --opt, or a plugin "
                       "with --load-dialect-plugin"};
  }
  send(Reply::Verdict, failure);
  return nullptr;
}

bool Worker::Prepared::readBefore() {
  risk(Verdict::Error, "MLIR could not read it: ", generousTime);
  if (before = read(*unit.before, /*verify=*/true); !before)
    return false;
  std::vector<FunctionPair> chosen = chooseFunctions(*before);
  ArrayRef<FunctionPair> kept = chosen;
  if (slice.count) {
    kept = kept.slice(slice.first, slice.count);
    keepOnlyFunctions(*before, kept);
  }
  for (const FunctionPair &pair : kept) {
    pairIndex[pair.name] = 0;
    send(Reply::Function, describe(pair));
  }
  return true;
}

std::optional<Transformed> Worker::Prepared::run(const Pipeline &pipeline,
                                                 ModuleOp module) {
  // An outside program is watched by the one who starts it.
  channel.restartClock(options.host.opt ? 0ms : options.host.limits.time);
  Expected<Transformer> transformer =
      Transformer::create(options.host, pipeline, *context);
  Expected<Transformed> result =
      transformer ? transformer->run(module) : transformer.takeError();
  if (result)
    return std::move(*result);
  send(Reply::Fatal, makeRecord(Verdict::Error, toString(result.takeError())));
  return std::nullopt;
}

bool Worker::Prepared::makeAfter() {
  std::optional<Transformed> result;
  if (unit.after) {
    Module module = read(*unit.after, /*verify=*/false);
    if (!module)
      return false;
    std::optional<std::string> invalid = findVerifierError(*module);
    result = {std::move(module)};
    if (invalid)
      result->failure = {Verdict::InvalidIR, *invalid};
  } else if (unit.transformed && (!slice.count || !unit.transformed->failure)) {
    result = readOutput(*unit.transformed, *context);
  } else {
    risk(Verdict::Crash, "", generousTime);
    if (result = run(*unit.pipeline, *before); !result)
      return false;
  }

  if (result->failure) {
    Record record =
        makeRecord(result->failure->verdict, result->failure->message);
    record.notes = result->failure->frames;
    send(Reply::Failure, record);
    return false;
  }
  after = std::move(result->after);
  return true;
}

bool Worker::Prepared::lower(Module &module) {
  std::string cause = "--lower failed: ";
  risk(Verdict::Unsupported, cause, generousTime);
  std::optional<Transformed> result = run(*options.host.lower, *module);
  if (result && result->failure)
    send(Reply::Failure,
         makeRecord(Verdict::Unsupported, cause + result->failure->message));
  if (!result || result->failure)
    return false;
  module = std::move(result->after);
  return true;
}

bool Worker::Prepared::pair() {
  auto pairWanted = [&] {
    risk(Verdict::Unknown, "Lockstep's own error: ", generousTime);
    pairs = pairFunctions(*before, *after);
    // A slice also holds the public functions that its own call.
    llvm::erase_if(pairs, [&](const FunctionPair &pair) {
      return !isWanted(pair.name) ||
             (slice.count && !pairIndex.contains(pair.name));
    });
  };
  pairWanted();
  SymbolTableCollection tables;
  for (const FunctionPair &pair : pairs)
    if (isUnchanged(pair, tables))
      unchanged.insert(pair.name);

  // With no pair, it may be the lowering that makes functions.
  if (options.host.lower &&
      (pairs.empty() || unchanged.size() < pairs.size())) {
    if (!lower(before) || !lower(after))
      return false;
    pairWanted();
  }
  for (auto [index, pair] : llvm::enumerate(pairs))
    pairIndex[pair.name] = index;
  if (options.host.opt &&
      (hasUnregisteredOps(*before) || hasUnregisteredOps(*after)))
    checker.options.outsideDialects = &options.host.opt->getDialects();
  return true;
}

std::optional<Judgement> Worker::Prepared::setSource(const FunctionPair &pair) {
  std::optional<Judgement> failure = checker.setSource(pair.before);
  if (!options.check.args.empty() || !options.check.where.empty()) {
    Record record = describe(pair);
    record.notes = checker.getMisfits();
    send(Reply::Misfits, record);
  }
  return failure;
}

void Worker::Prepared::list() {
  if (!ready)
    return;
  for (const FunctionPair &pair : pairs) {
    Record record = describe(pair);
    if (!unchanged.contains(pair.name)) {
      send(Reply::Changed, record);
      continue;
    }
    record.verdict = Verdict::Unchanged;
    send(Reply::Verdict, record);
    // Only to learn whether those options fit.
    if (!options.check.args.empty() || !options.check.where.empty())
      setSource(pair);
  }
}

/// A start for the names of a function's files, which no other function shares.
static std::string getSmtPrefix(StringRef folder, const Record &record,
                                size_t unit) {
  std::string name = llvm::formatv(
      "{0}-{1}-{2}-", llvm::sys::path::stem(record.file).take_front(80), unit,
      StringRef(record.function).take_front(80));
  std::replace_if(
      name.begin(), name.end(),
      [](char c) { return !llvm::isAlnum(c) && c != '-'; }, '_');
  return (folder + "/" + name).str();
}

void Worker::Prepared::judge(StringRef function) {
  size_t index = pairIndex.lookup(function);
  if (!ready || index >= pairs.size() || pairs[index].name != function)
    return;
  const FunctionPair &pair = pairs[index];
  Record record = describe(pair);

  std::optional<ProveOptions> &prove = checker.options.prove;
  if (prove && !options.smtFolder.empty())
    prove->smtPrefix = getSmtPrefix(options.smtFolder, record, slice.unit);
  channel.restartClock(prove ? prove->timeout + proverGrace : generousTime);

  std::optional<Judgement> failure = setSource(pair);
  Proof proof = failure ? Proof{*failure} : checker.checkTarget(pair.after);
  record.set(proof.judgement, checker.getSource().signature);
  record.invariants = std::move(proof.invariants);
  send(Reply::Verdict, record);
}

Worker::Worker(const SessionOptions &options, const Plan &plan)
    : options(options), plan(plan) {}

Worker::~Worker() = default;

void Worker::serve(StringRef bytes, Channel &channel) {
  Request request;
  WireReader{bytes}(request.slice, request.function);
  if (!prepared || prepared->slice != request.slice) {
    // Each chunk has a new context, as in mlir-opt: what a pass does depends on
    // the dialects that are loaded.
    prepared.reset();
    prepared = std::make_unique<Prepared>(
        options, plan.units[request.slice.unit], request.slice, channel);
  }
  if (request.function.empty())
    prepared->list();
  else
    prepared->judge(request.function);
}
