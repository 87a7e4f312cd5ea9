// Proves a pipeline right on every program of a family.

#include "fuzz/enumerate/Exhaust.h"

#include "fuzz/enumerate/Draft.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/FormatVariadic.h"

using namespace lockstep;
using namespace llvm;

/// Programs share a module, so that they share the cost of making a context.
static constexpr size_t membersInModule = 32;
static constexpr size_t membersInFile = 64 * membersInModule;

Expected<size_t> lockstep::countMembers(const Family &family, unsigned bound,
                                        size_t limit) {
  if (bound == 0 || bound > maxFamilyBound)
    return createStringError("--exhaustive must be from 1 to " +
                             Twine(maxFamilyBound));
  size_t count = 0;
  for (unsigned size = 1; size <= bound; ++size) {
    count += Draft::count(size, family.write, limit + 1 - count);
    if (count > limit)
      return createStringError(formatv(
          "the profile '{0}' has more than {1:N} programs at --exhaustive {2}; "
          "lower that, or raise --max-programs",
          family.name, limit, size));
  }
  return count;
}

namespace {
/// Programs that go through the checker as one file.
class Batch {
public:
  Batch(const Family &family, SessionOptions options, MemberReport report)
      : family(family), options(std::move(options)), report(report) {}

  Error add(StringRef program) {
    programs.push_back(program.str());
    return programs.size() == membersInFile ? run() : Error::success();
  }
  Error run();

  bool foundFault = false;

private:
  void print(raw_ostream &os);
  void note(const Record &record);

  const Family &family;
  SessionOptions options;
  MemberReport report;
  /// How many programs came before these.
  size_t first = 0;
  std::vector<std::string> programs;
  std::vector<std::optional<Record>> verdicts;
  /// The line at which each module of the file starts.
  std::vector<unsigned> moduleLines;
};
} // namespace

void Batch::print(raw_ostream &os) {
  moduleLines.clear();
  unsigned line = 1;
  for (auto [index, program] : enumerate(programs)) {
    if (index % membersInModule == 0) {
      if (index) {
        os << "// -----\n";
        ++line;
      }
      moduleLines.push_back(line - (index != 0));
    }
    auto [head, rest] = StringRef(program).split("@f(");
    os << head << "@f" << first + index << '(' << rest;
    line += count(program, '\n');
  }
}

void Batch::note(const Record &record) {
  size_t begin = 0, end = 0;
  if (StringRef name = record.function; name.consume_front("f") &&
                                        to_integer(name, begin, 10) &&
                                        begin - first < programs.size()) {
    begin -= first;
    end = begin + 1;
  } else {
    // It speaks of a whole module.
    size_t starts = upper_bound(moduleLines, record.line) - moduleLines.begin();
    begin = (std::max<size_t>(starts, 1) - 1) * membersInModule;
    end = std::min(begin + membersInModule, programs.size());
  }
  for (size_t index = begin; index < end; ++index)
    if (!verdicts[index] || verdicts[index]->verdict < record.verdict)
      verdicts[index] = record;
}

Error Batch::run() {
  if (programs.empty())
    return Error::success();
  SmallString<128> path;
  if (std::error_code code =
          sys::fs::createTemporaryFile(family.name, "mlir", path))
    return createStringError("cannot make a temporary file: " + code.message());
  FileRemover remover(path);
  if (Error error = writeToOutput(path, [&](raw_ostream &os) {
        print(os);
        return Error::success();
      }))
    return error;

  options.files = {path.str().str()};
  verdicts.assign(programs.size(), std::nullopt);
  if (Error error =
          checkFiles(options, [&](const Record &record) { note(record); }))
    return error;
  for (auto [index, program, verdict] : enumerate(programs, verdicts)) {
    // Silence must never pass for a proof.
    Record record = verdict.value_or(Record{
        .pipeline = options.pipelines.front().str(), .reason = "no verdict"});
    record.file = formatv("{0} #{1}", family.name, first + index);
    record.line = record.column = 0;
    record.function = "f";
    foundFault |= record.verdict >= Verdict::Miscompile;
    report(std::move(record), program);
  }
  first += programs.size();
  programs.clear();
  return Error::success();
}

Error lockstep::exhaust(const Family &family, unsigned bound,
                        SessionOptions options, MemberReport report) {
  Batch batch(family, std::move(options), report);
  for (unsigned size = 1; size <= bound && !batch.foundFault; ++size) {
    Error error = Error::success();
    Draft::forEach(size, family.write, [&](StringRef program) {
      error = joinErrors(std::move(error), batch.add(program));
      return !error && !batch.foundFault;
    });
    if (error || (error = batch.run()))
      return error;
  }
  return Error::success();
}
