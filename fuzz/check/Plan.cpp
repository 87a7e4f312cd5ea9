// Breaks the user's files into units of work.

#include "fuzz/check/Plan.h"

#include "fuzz/check/Wire.h"
#include "fuzz/pipeline/RunLines.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace lockstep;
using namespace llvm;
using Output = OutsideOpt::Output;

void Plan::addVerdict(StringRef file, unsigned line, Verdict verdict,
                      std::string reason) {
  units.push_back({.known = {.file = file.str(),
                             .line = line,
                             .verdict = verdict,
                             .reason = std::move(reason)}});
}

Expected<std::vector<Text *>> Plan::read(StringRef file) {
  if (Error error = readFile(file).moveInto(contents.emplace_back()))
    return error;
  std::vector<Text *> chunks;
  for (Chunk chunk : splitChunks(contents.back()))
    chunks.push_back(&texts.emplace_back(Text{file, chunk}));
  return chunks;
}

std::vector<const Pipeline *> Plan::readRunLines(StringRef file,
                                                 const PassHost &host) {
  std::vector<const Pipeline *> pipelines;
  std::vector<RunLine> runLines = parseRunLines(contents.back());
  for (RunLine &run : runLines) {
    if (!run.problem.empty())
      continue;
    auto [entry, isNew] = resolved.try_emplace(run.pipeline.str());
    auto &[pipeline, problem] = entry->second;
    if (isNew)
      problem = toString(host.resolve(run.pipeline).moveInto(pipeline));
    run.problem = problem;
    if (problem.empty() &&
        !is_contained(make_pointee_range(pipelines), pipeline))
      pipelines.push_back(&pipeline);
  }

  for (const RunLine &run : runLines) {
    if (run.problem.empty())
      continue;
    // While another line gives a pipeline, the file has its answer.
    addVerdict(file, run.line,
               pipelines.empty() ? Verdict::Error : Verdict::Unsupported,
               "RUN line: " + run.problem);
    if (!host.opt && run.problem.starts_with("unknown pass"))
      units.back().known.notes = {"name the program that has it with --opt"};
  }
  if (runLines.empty())
    addVerdict(file, 0, Verdict::Error,
               "no RUN line runs a pass; name one with -p, or the pass's "
               "result with --after");
  return pipelines;
}

Error Plan::addFile(StringRef file, const SessionOptions &options) {
  std::vector<Text *> before, after;
  if (Error error = read(file).moveInto(before))
    return error;

  std::vector<const Pipeline *> pipelines;
  if (!options.after.empty()) {
    if (Error error = read(options.after).moveInto(after))
      return error;
    if (after.size() != before.size())
      return createStringError("it has " + Twine(before.size()) +
                               " chunks, but '" + options.after + "' has " +
                               Twine(after.size()));
    pipelines = {nullptr};
  } else if (options.pipelines.empty()) {
    pipelines = readRunLines(file, options.host);
  } else {
    append_range(pipelines, make_pointer_range(options.pipelines));
  }

  if (!pipelines.empty() &&
      all_of(before, [](Text *text) { return text->chunk.expectsError(); }))
    addVerdict(file, 0, Verdict::Unsupported,
               "there is no function to check: each chunk expects an error");
  for (const Pipeline *pipeline : pipelines)
    for (auto [index, text] : enumerate(before))
      if (!text->chunk.expectsError())
        units.push_back(
            {.before = text,
             .after = pipeline ? nullptr : after[index],
             .pipeline = pipeline,
             .known = {.file = file.str(),
                       .line = text->chunk.firstLine,
                       .pipeline = pipeline ? pipeline->str() : ""}});
  return Error::success();
}

Error Plan::build(const SessionOptions &options) {
  for (StringRef file : options.files)
    if (Error error = addFile(file, options))
      addVerdict(file, 0, Verdict::Error, toString(std::move(error)));
  return options.host.opt ? runOutside(options) : Error::success();
}

namespace {
/// Chunks that one call of the outside program takes.
struct Batch {
  const Pipeline *pipeline;
  std::vector<std::string> inputs;
  std::vector<std::optional<Output> *> outputs;
};

class Batches {
public:
  void add(const Pipeline &pipeline, StringRef text,
           std::optional<Output> &output) {
    Batch *&batch = open[&pipeline];
    if (!batch || batch->inputs.size() == maxChunks)
      batch = &batches.emplace_back(Batch{&pipeline});
    batch->inputs.push_back(text.str());
    batch->outputs.push_back(&output);
  }
  Error run(OutsideOpt &opt, unsigned jobs);

private:
  /// Enough to hide the program's start, and few enough to keep all cores busy.
  static constexpr size_t maxChunks = 64;

  std::deque<Batch> batches;
  DenseMap<const Pipeline *, Batch *> open;
};
} // namespace

static std::string pack(const Output &output) {
  PassFailure failure = output.failure.value_or(PassFailure{});
  return WireWriter()(output.text, output.unreadable,
                      output.failure.has_value(), failure.verdict,
                      failure.message, failure.frames)
      .bytes;
}

static Output unpack(StringRef bytes) {
  Output output;
  PassFailure failure;
  bool failed;
  WireReader{bytes}(output.text, output.unreadable, failed, failure.verdict,
                    failure.message, failure.frames);
  if (failed)
    output.failure = std::move(failure);
  return output;
}

Error Batches::run(OutsideOpt &opt, unsigned jobs) {
  auto serve = [&](StringRef request, Channel &channel) {
    const Batch &batch = batches[std::stoul(request.str())];
    std::vector<Output> outputs;
    channel.send(
        toString(opt.run(batch.inputs, *batch.pipeline).moveInto(outputs)));
    for (const Output &output : outputs)
      channel.send(pack(output));
  };
  // The outside program has limits of its own.
  Pool pool(jobs, Limits{{}, 0}, serve);
  std::string problem;
  for (auto [index, batch] : enumerate(batches))
    pool.submit(
        {std::to_string(index), [&](Isolated result) {
           if (result.death)
             problem = "a worker died: " + result.death->describe();
           else if (!result.messages.front().empty())
             problem = result.messages.front();
           for (auto [output, bytes] :
                zip(batch.outputs, ArrayRef(result.messages)
                                       .drop_front(!result.messages.empty())))
             *output = unpack(bytes);
         }});
  pool.drain();
  return problem.empty() ? Error::success() : createStringError(problem);
}

/// Says why the scripts in a chunk must not run, if they must not.
static std::string findHarm(StringRef generic) {
  if (!generic.contains("\"transform.apply_registered_pass\""))
    return "";
  for (StringRef line : split(generic, '\n'))
    if (line.contains("\"transform."))
      if (Error error = checkHarmless(line))
        return toString(std::move(error));
  return "";
}

Error Plan::runOutside(const SessionOptions &options) {
  Pipeline none;
  Batches reading, transforming;
  DenseSet<Text *> seen;
  for (Unit &unit : units)
    for (Text *text : {unit.before, unit.after})
      if (text && seen.insert(text).second)
        reading.add(none, text->chunk.text, text->generic);
  if (Error error = reading.run(*options.host.opt, options.jobs))
    return error;

  for (Unit &unit : units) {
    if (!unit.pipeline || unit.before->generic->failure)
      continue;
    if (std::string harm = findHarm(unit.before->generic->text); !harm.empty())
      unit.transformed = Output{"", {{Verdict::Unsupported, harm}}};
    else
      transforming.add(*unit.pipeline, unit.before->chunk.text,
                       unit.transformed);
  }
  return transforming.run(*options.host.opt, options.jobs);
}
