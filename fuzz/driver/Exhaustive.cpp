// `prove --exhaustive`: its options, and the statement of what was covered.

#include "fuzz/driver/Exhaustive.h"

#include "fuzz/enumerate/Draft.h"
#include "fuzz/enumerate/Exhaust.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace lockstep;
using namespace llvm;

/// For each verdict, how many of its programs are shown to people.
static constexpr unsigned maxShown = 2;

ExhaustiveFlags::ExhaustiveFlags()
    : bound("exhaustive", cl::value_desc("N"),
            cl::desc("Prove the pipeline on every program of up to N ops")),
      maxPrograms("max-programs", cl::value_desc("count"), cl::init(200'000),
                  cl::desc("With --exhaustive: refuse more (default 200,000)")),
      profile("profile", cl::value_desc("name"),
              cl::desc("With --exhaustive: the family of those programs")),
      list("list",
           cl::desc("With --exhaustive: print the programs; prove nothing")) {}

static void printWrapped(StringRef text) {
  constexpr size_t width = 78;
  while (!text.empty()) {
    size_t end = text.size() <= width ? text.size() : text.rfind(' ', width);
    outs() << "  " << text.substr(0, end) << '\n';
    text = text.substr(end).ltrim();
  }
}

static void printJson(const Record &record, json::Object more) {
  std::string line;
  raw_string_ostream os(line);
  record.printJson(os);
  json::Value all = cantFail(json::parse(line));
  for (auto &[key, value] : more)
    (*all.getAsObject())[key] = std::move(value);
  outs() << all << '\n';
  outs().flush();
}

namespace {
/// What became of one pipeline on one family.
class Coverage {
public:
  Coverage(const Family &family, unsigned bound, size_t total, bool json)
      : family(family), bound(bound), total(total), json(json) {}

  void add(const Record &record, StringRef program);
  void conclude(const Pipeline &pipeline) const;

private:
  Verdict getVerdict() const;

  const Family &family;
  unsigned bound;
  size_t total, seen = 0;
  bool json;
  std::map<Verdict, size_t> counts;
};
} // namespace

void Coverage::add(const Record &record, StringRef program) {
  size_t count = ++counts[record.verdict];
  // The cursor goes back, so that what comes next overwrites the line.
  if (++seen % 1024 == 0 && errs().is_displayed())
    errs() << formatv("{0:N} of {1:N}\r", seen, total);
  if (record.verdict <= Verdict::Unchanged)
    return;
  if (json) {
    printJson(record, json::Object{{"program", program}});
  } else if (count <= maxShown) {
    record.printDiagnostic(outs());
    for (StringRef line : split(program.rtrim(), '\n'))
      outs() << "    " << line << '\n';
    outs().flush();
  }
}

Verdict Coverage::getVerdict() const {
  Verdict worst = counts.rbegin()->first;
  return worst == Verdict::Unchanged ? counts.begin()->first : worst;
}

void Coverage::conclude(const Pipeline &pipeline) const {
  SmallVector<std::string> parts;
  json::Object verdicts;
  for (auto [verdict, count] : counts) {
    parts.push_back(formatv("{0:N} {1}", count, getName(verdict)));
    verdicts[getName(verdict)] = count;
  }
  std::string tally =
      formatv("{0} {1:N} programs of the profile '{2}': {3}",
              seen == total ? "all" : formatv("{0:N} of", seen).str(), total,
              family.name, join(parts, ", "));
  if (json)
    return printJson(
        {.pipeline = pipeline.str(), .verdict = getVerdict(), .reason = tally},
        json::Object{{"profile", family.name},
                     {"bound", bound},
                     {"family", family.describe(bound)},
                     {"programs", total},
                     {"verdicts", std::move(verdicts)}});
  outs() << getName(getVerdict()) << ": " << pipeline.getNames() << " on "
         << tally << '\n';
  printWrapped("The profile holds, up to renaming, " + family.describe(bound) +
               ".");
  outs().flush();
}

static void printMembers(const Family &family, unsigned bound) {
  ListSeparator separator("// -----\n");
  for (unsigned size = 1; size <= bound; ++size)
    Draft::forEach(size, family.write, [&](StringRef program) {
      outs() << separator << program;
      return true;
    });
}

static Error checkCall(const ExhaustiveFlags &flags,
                       const SessionOptions &options) {
  if (!flags.bound.getNumOccurrences())
    return createStringError(
        "--profile, --list and --max-programs go with --exhaustive N");
  if (!options.files.empty() || !options.functions.empty() ||
      !options.check.args.empty() || !options.check.where.empty())
    return createStringError("--exhaustive makes its own programs, so it takes "
                             "no file, --entry, --args or --where");
  if (flags.list && flags.profile.empty() && options.pipelines.size() != 1)
    return createStringError("--list needs --profile, or one -p");
  if (!flags.list && options.pipelines.empty())
    return createStringError("--exhaustive needs a pipeline; name one with -p");
  return Error::success();
}

Expected<int> ExhaustiveFlags::run(const Families &families,
                                   const SessionOptions &options, bool json,
                                   bool allowUndecided) const {
  if (Error error = checkCall(*this, options))
    return error;
  if (list && json)
    return createStringError("--list prints MLIR, so it takes no --json");

  outs().enable_colors(!json && outs().has_colors());
  Tally tally;
  for (const Pipeline &pipeline : options.pipelines.empty()
                                      ? std::vector<Pipeline>(1)
                                      : options.pipelines) {
    Expected<const Family &> family = profile.getNumOccurrences()
                                          ? families.find(profile)
                                          : families.findFor(pipeline);
    if (!family)
      return family.takeError();
    Expected<size_t> total = countMembers(*family, bound, maxPrograms);
    if (!total)
      return total.takeError();
    if (*total == 0)
      return createStringError("the profile '" + family->name +
                               "' has no program that small");
    if (list) {
      printMembers(*family, bound);
      break;
    }

    SessionOptions one = options;
    one.pipelines = {pipeline};
    Coverage coverage(*family, bound, *total, json);
    if (Error error = exhaust(*family, bound, std::move(one),
                              [&](const Record &record, StringRef program) {
                                tally.add(record);
                                coverage.add(record, program);
                              }))
      return error;
    coverage.conclude(pipeline);
  }
  return tally.getExitCode(/*proving=*/true, allowUndecided);
}
