// Hands units to workers, survives their deaths, and reports in order.

#include "fuzz/check/Session.h"

#include "fuzz/check/Worker.h"

#include "llvm/ADT/Hashing.h"

#include <set>

using namespace lockstep;
using namespace llvm;

static constexpr size_t maxShownFrames = 5;

namespace {
/// A worker's messages, by kind.
using Replies = std::map<Reply, std::vector<Record>>;

class Session {
public:
  Session(const SessionOptions &options, const Plan &plan,
          function_ref<void(Record)> report)
      : options(options), plan(plan), report(report), worker(options, plan),
        pool(options.jobs, options.host.limits,
             [this](StringRef request, Channel &channel) {
               worker.serve(request, channel);
             }),
        progress(plan.units.size()), fits(1 + options.check.where.size()) {}

  Error run();

private:
  struct Progress {
    unsigned pending = 0;
    std::vector<Record> records;
    /// Of the pipeline on the whole chunk.
    std::optional<Record> failure;
  };
  /// Whether `--args`, or a `--where`, fits some function; if not, why.
  struct Fit {
    bool found = false;
    std::string problem;
  };

  void submit(const Request &request,
              std::function<void(Replies &, std::optional<Death>)> done);
  void prepare(Slice slice);
  void judge(Slice slice, Record record);
  void blame(Slice slice, Record failure, ArrayRef<Record> functions);
  void flush();
  Error checkOptionsWereUsed() const;

  const SessionOptions &options;
  const Plan &plan;
  function_ref<void(Record)> report;
  Worker worker;
  Pool pool;
  std::vector<Progress> progress;
  size_t numReported = 0;
  bool fileHasVerdict = false;
  std::vector<Fit> fits;
  StringSet<> functionsSeen;
  std::set<std::tuple<std::string, unsigned, std::string>> errorsSeen;
  std::string fatal;
};
} // namespace

void Session::submit(
    const Request &request,
    std::function<void(Replies &, std::optional<Death>)> done) {
  Slice slice = request.slice;
  ++progress[slice.unit].pending;
  auto finish = [this, slice, done = std::move(done)](Isolated result) {
    Replies replies;
    for (StringRef message : result.messages)
      replies[static_cast<Reply>(message.front())].push_back(
          Record::deserialize(message.drop_front()));
    for (const Record &record : replies[Reply::Fatal])
      fatal = record.reason;
    for (const Record &record : replies[Reply::Misfits])
      for (auto [fit, problem] : zip(fits, record.notes)) {
        fit.found |= problem.empty();
        if (fit.problem.empty())
          fit.problem = "@" + record.function + ": " + problem;
      }
    done(replies, std::move(result.death));
    --progress[slice.unit].pending;
    flush();
  };
  pool.submit({request.serialize(), std::move(finish),
               hash_combine(slice.unit, slice.first, slice.count)});
}

void Session::prepare(Slice slice) {
  submit({slice}, [this, slice](Replies &replies, std::optional<Death> death) {
    std::vector<Record> &functions = replies[Reply::Function];
    for (const Record &function : functions)
      functionsSeen.insert(function.function);
    if (death) {
      std::vector<Record> &risks = replies[Reply::Risk];
      Record failure =
          risks.empty() ? plan.units[slice.unit].known : risks.back();
      if (failure.verdict == Verdict::Crash &&
          death->cause == Death::Cause::Hang)
        failure.verdict = Verdict::Hang;
      failure.reason += death->describe();
      failure.notes = death->frames;
      return blame(slice, std::move(failure), functions);
    }
    if (!replies[Reply::Failure].empty())
      return blame(slice, replies[Reply::Failure].front(), functions);
    append_range(progress[slice.unit].records, replies[Reply::Verdict]);
    for (Record &record : replies[Reply::Changed])
      judge(slice, std::move(record));
  });
}

void Session::judge(Slice slice, Record record) {
  auto done = [this, slice, record](Replies &replies,
                                    std::optional<Death> death) mutable {
    if (!death && !replies[Reply::Verdict].empty())
      record = replies[Reply::Verdict].back();
    else if (!death)
      record.reason = "the pipeline gave another result when it ran again";
    else if (death->cause == Death::Cause::Hang)
      record.reason = "out of time";
    else if (death->cause == Death::Cause::OutOfMemory)
      record.reason = "out of memory";
    else
      record.reason = "Lockstep's own error: " + death->describe();
    progress[slice.unit].records.push_back(std::move(record));
  };
  submit({slice, record.function}, std::move(done));
}

/// Finds the functions on which the pipeline fails, so that the others still
/// get their verdicts.
void Session::blame(Slice slice, Record failure, ArrayRef<Record> functions) {
  // A frame with no name has an address instead, which tells people nothing.
  erase_if(failure.notes, [](StringRef frame) { return frame.contains('@'); });
  // An input that cannot be read gets one line.
  size_t shown = failure.verdict == Verdict::Error ? 0 : maxShownFrames;
  failure.notes.resize(std::min(failure.notes.size(), shown));
  for (std::string &frame : failure.notes)
    frame.insert(0, "at ");
  Progress &unit = progress[slice.unit];
  if (slice.count == 0)
    unit.failure = failure;

  if (functions.size() <= 1 || !plan.units[slice.unit].pipeline) {
    for (const Record &function : functions) {
      failure.function = function.function;
      failure.line = function.line;
      failure.column = function.column;
      unit.records.push_back(failure);
    }
    return;
  }
  // Each step of a bisection would wait out a hang again.
  size_t step =
      failure.verdict == Verdict::Hang ? 1 : (functions.size() + 1) / 2;
  for (size_t first = 0; first < functions.size(); first += step)
    prepare({slice.unit, slice.first + first,
             std::min(step, functions.size() - first)});
}

void Session::flush() {
  for (; numReported < progress.size() && !progress[numReported].pending;
       ++numReported) {
    auto [pending, records, failure] = std::move(progress[numReported]);
    const Unit &unit = plan.units[numReported];
    // It takes several functions together, or none.
    if (failure && none_of(records, [&](const Record &record) {
          return record.verdict == failure->verdict;
        }))
      records.push_back(*failure);
    if (!unit.before)
      records.push_back(unit.known);
    erase_if(records, [&](const Record &record) {
      return !options.functions.empty() && !record.function.empty() &&
             !is_contained(options.functions, record.function);
    });
    sort(records, [](const Record &a, const Record &b) {
      return std::tie(a.line, a.column, a.function) <
             std::tie(b.line, b.column, b.function);
    });

    fileHasVerdict |= !records.empty() || !options.functions.empty();
    bool endsFile = numReported + 1 == progress.size() ||
                    plan.units[numReported + 1].known.file != unit.known.file;
    if (endsFile && !std::exchange(fileHasVerdict, false) && fatal.empty())
      records.push_back({.file = unit.known.file,
                         .pipeline = unit.known.pipeline,
                         .verdict = Verdict::Unsupported,
                         .reason = "there is no function to check"});
    // Each pipeline meets the same unreadable chunk.
    for (Record &record : records)
      if (record.verdict != Verdict::Error ||
          errorsSeen.emplace(record.file, record.line, record.reason).second)
        report(std::move(record));
  }
}

Error Session::checkOptionsWereUsed() const {
  for (auto [index, fit] : enumerate(fits))
    if (!fit.found && !fit.problem.empty())
      return createStringError(Twine(index == 0 ? "--args" : "--where") +
                               " fits no function; " + fit.problem);
  for (StringRef name : options.functions)
    if (!functionsSeen.contains(name)) {
      std::vector<std::string> known(functionsSeen.keys().begin(),
                                     functionsSeen.keys().end());
      sort(known);
      return unknownName("function to check", name, known);
    }
  return Error::success();
}

Error Session::run() {
  for (auto [index, unit] : enumerate(plan.units))
    if (unit.before)
      prepare({index});
  flush();
  pool.drain();
  return fatal.empty() ? checkOptionsWereUsed() : createStringError(fatal);
}

Error lockstep::checkFiles(const SessionOptions &options,
                           function_ref<void(Record)> report) {
  Plan plan;
  if (Error error = plan.build(options))
    return error;
  return Session(options, plan, report).run();
}
