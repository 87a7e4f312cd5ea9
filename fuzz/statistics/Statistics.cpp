// Sums, writes and reads the statistics of campaigns.

#include "fuzz/statistics/Statistics.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace lockstep {

static constexpr int64_t currentFormat = 1;

static constexpr std::pair<StringLiteral, uint64_t Counts::*> countFields[] = {
    {"cases", &Counts::cases},       {"changed", &Counts::changed},
    {"defined", &Counts::defined},   {"inputs", &Counts::inputs},
    {"rejected", &Counts::rejected}, {"unsupported", &Counts::unsupported},
    {"faults", &Counts::faults},     {"attempted", &Counts::attempted},
    {"proved", &Counts::proved}};

Counts &Counts::operator+=(const Counts &other) {
  for (auto [name, field] : countFields)
    this->*field += other.*field;
  return *this;
}

std::vector<std::string> PipelineStatistics::getPatternsThatNeverFired() const {
  std::vector<std::string> names;
  for (const auto &[name, fired] : patterns)
    if (!fired)
      names.push_back(name);
  return names;
}

Counts Statistics::getTotal() const {
  Counts total;
  for (const auto &[name, pipeline] : pipelines)
    total += pipeline.counts;
  return total;
}

void Statistics::append(const Statistics &later) {
  Sample last = timeline.empty() ? Sample() : timeline.back();
  // Runs meet the same features, so coverage does not add up.
  for (const Sample &sample : later.timeline)
    timeline.push_back({seconds + sample.seconds, last.cases + sample.cases,
                        std::max(last.coverage, sample.coverage)});
  for (const auto &[name, time] : later.findings)
    findings.try_emplace(name, seconds + time);
  replayFlags = later.replayFlags;
  seconds += later.seconds;
  for (const auto &[name, added] : later.pipelines) {
    PipelineStatistics &pipeline = pipelines[name];
    pipeline.counts += added.counts;
    for (const auto &[pattern, fired] : added.patterns)
      pipeline.patterns[pattern] |= fired;
  }
}

std::string Statistics::serialize() const {
  json::Object byName;
  for (const auto &[name, pipeline] : pipelines) {
    json::Object entry;
    for (auto [key, field] : countFields)
      entry[key] = pipeline.counts.*field;
    json::Object patterns;
    for (const auto &[pattern, fired] : pipeline.patterns)
      patterns[pattern] = fired;
    entry["patterns"] = std::move(patterns);
    byName[name] = std::move(entry);
  }
  json::Array samples;
  for (const Sample &sample : timeline)
    samples.push_back(json::Object{{"seconds", sample.seconds},
                                   {"cases", sample.cases},
                                   {"coverage", sample.coverage}});
  json::Object times;
  for (const auto &[name, time] : findings)
    times[name] = time;
  json::Array flags;
  for (const std::string &word : replayFlags)
    flags.push_back(json::isUTF8(word) ? word : json::fixUTF8(word));
  std::string text;
  raw_string_ostream(text) << json::Value(json::Object{
                                  {"format", currentFormat},
                                  {"seconds", seconds},
                                  {"pipelines", std::move(byName)},
                                  {"findings", std::move(times)},
                                  {"replayFlags", std::move(flags)},
                                  {"timeline", std::move(samples)}})
                           << '\n';
  return text;
}

static bool fromJSON(const json::Value &value, Sample &sample,
                     json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("seconds", sample.seconds) &&
         object.map("cases", sample.cases) &&
         object.map("coverage", sample.coverage);
}

static bool fromJSON(const json::Value &value, PipelineStatistics &pipeline,
                     json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("patterns", pipeline.patterns) &&
         all_of(countFields, [&](const auto &field) {
           return object.map(field.first, pipeline.counts.*field.second);
         });
}

static bool fromJSON(const json::Value &value, Statistics &statistics,
                     json::Path path) {
  json::ObjectMapper object(value, path);
  int64_t format = 0;
  if (!object || !object.map("format", format))
    return false;
  if (format > currentFormat) {
    path.field("format").report("written by a newer Lockstep");
    return false;
  }
  return object.map("seconds", statistics.seconds) &&
         object.map("pipelines", statistics.pipelines) &&
         object.map("findings", statistics.findings) &&
         object.map("replayFlags", statistics.replayFlags) &&
         object.map("timeline", statistics.timeline);
}

Expected<Statistics> loadRun(StringRef path) {
  auto buffer = MemoryBuffer::getFile(path);
  if (!buffer)
    return errorCodeToError(buffer.getError());
  return json::parse<Statistics>((*buffer)->getBuffer(), "run");
}

Error createRunsFolder(StringRef directory) {
  std::string folder = (directory + "/" + runsFolder).str();
  if (std::error_code error = sys::fs::create_directories(folder))
    return createFileError(folder, error);
  return Error::success();
}

std::vector<std::string> listRuns(StringRef directory) {
  std::vector<std::string> paths;
  std::error_code error;
  for (sys::fs::directory_iterator entry(directory + "/" + runsFolder, error),
       end;
       entry != end && !error; entry.increment(error))
    if (sys::path::extension(entry->path()) == ".json")
      paths.push_back(entry->path());
  // A run's name starts with the time at which it began.
  sort(paths);
  return paths;
}

Statistics loadStatistics(StringRef directory,
                          function_ref<void(Error)> onError) {
  Statistics total;
  for (const std::string &path : listRuns(directory)) {
    if (Expected<Statistics> run = loadRun(path))
      total.append(*run);
    else
      onError(createFileError(path, run.takeError()));
  }
  return total;
}

} // namespace lockstep
