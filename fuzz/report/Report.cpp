// Writes the page: totals, plots, findings by pass, and a table of passes.

#include "fuzz/report/Report.h"

#include "fuzz/check/Record.h"
#include "fuzz/report/Assets.h"
#include "fuzz/report/Diff.h"
#include "fuzz/report/Markup.h"
#include "fuzz/report/Plot.h"

#include "llvm/Support/Base64.h"
#include "llvm/Support/SHA256.h"

using namespace llvm;

namespace lockstep {

using Entry = Collection::Entry;

std::string getReplayCommand(StringRef folder, const Statistics &statistics) {
  std::string command = "lockstep repro " + quoteForShell(folder);
  for (const std::string &word : statistics.replayFlags)
    command += " " + quoteForShell(word);
  return command;
}

std::string formatCounts(const Counts &counts) {
  std::string text =
      formatv("{0}, {1} changed", formatCount(counts.cases, "case"),
              formatShare(counts.changed, counts.cases));
  if (counts.changed)
    text += formatv(", {0} of those defined",
                    formatShare(counts.defined, counts.changed));
  if (counts.attempted)
    text += formatv(", {0:N} of {1:N} proved", counts.proved, counts.attempted);
  return text;
}

static void printPlots(const Statistics &statistics, raw_ostream &os) {
  std::vector<PlotPoint> coverage, cases, findings;
  for (const Sample &sample : statistics.timeline) {
    coverage.push_back({sample.seconds, double(sample.coverage)});
    cases.push_back({sample.seconds, double(sample.cases)});
  }
  auto times = to_vector(make_second_range(statistics.findings));
  sort(times);
  for (auto [index, time] : enumerate(times))
    findings.insert(findings.end(),
                    {{time, double(index)}, {time, double(index + 1)}});
  findings.push_back({statistics.seconds, double(times.size())});

  os << "<div class='plots'>\n";
  printPlot("Findings", findings, os);
  printPlot("Coverage, in features", coverage, os);
  printPlot("Cases", cases, os);
  os << "</div>\n";
}

/// `tag` marks the words that differ, and `style` the cell that has any.
static void printCell(ArrayRef<DiffWord> words, StringRef tag, StringRef style,
                      raw_ostream &os) {
  auto differs = [](const DiffWord &word) { return word.differs; };
  os << (any_of(words, differs) ? "<td class='" + style + "'>" : "<td>");
  while (!words.empty()) {
    bool marked = words.front().differs;
    std::string run;
    for (; !words.empty() && words.front().differs == marked;
         words = words.drop_front())
      run += words.front().text;
    StringRef text = StringRef(run).ltrim();
    os << escapeMarkup(StringRef(run).drop_back(text.size()));
    if (marked)
      os << formatv("<{0}>{1}</{0}>", tag, escapeMarkup(text));
    else
      os << escapeMarkup(text);
  }
  os << "</td>";
}

static void printPrograms(const Finding &finding, raw_ostream &os) {
  if (finding.after.empty()) {
    os << "<pre>" << escapeMarkup(StringRef(finding.before).rtrim())
       << "</pre>\n";
    return;
  }
  os << "<table class='diff'><tr><th>Before</th><th>After</th></tr>\n";
  for (const DiffRow &row : diffPrograms(finding.before, finding.after)) {
    os << "<tr>";
    printCell(row.before, "del", "old", os);
    printCell(row.after, "ins", "new", os);
    os << "</tr>\n";
  }
  os << "</table>\n";
}

static void printFacts(const Finding &finding, raw_ostream &os) {
  auto add = [&](StringRef label, StringRef value, StringRef tag = "code") {
    if (!value.empty())
      os << formatv("<dt>{0}</dt><dd><{2}>{1}</{2}></dd>\n", label,
                    escapeMarkup(value), tag);
  };
  os << "<dl>\n";
  add("Pipeline", finding.pipeline);
  add("Input", finding.args);
  // They are equal where the difference lies in memory or in events.
  if (finding.want != finding.got) {
    add("Before gives", finding.want);
    add("After gives", finding.got);
  }
  add("Runs part at", finding.blame.divergence, "span");
  if (finding.confirmation != Confirmation::Untried)
    add("Machine code", getName(finding.confirmation), "span");
  if (finding.flaky)
    add("Flaky", "the pipeline answers differently from run to run", "span");
  add("MLIR", finding.mlirVersion, "span");
  os << "</dl>\n";
}

static void printFinding(const Entry &entry, const Statistics &statistics,
                         bool open, raw_ostream &os) {
  const Finding &finding = entry.finding;
  os << formatv("<details class='finding' id='{0}'{1}><summary>"
                "<span class='kind'>{2}</span> ",
                escapeMarkup(finding.name), open ? " open" : "",
                getName(finding.kind));
  if (!finding.blame.pattern.empty())
    os << "<code>" << escapeMarkup(finding.blame.pattern) << "</code>: ";
  os << escapeMarkup(finding.reason);
  if (uint64_t count = finding.getCount())
    os << formatv(" <small>({0}, met {1})</small>",
                  formatCount(finding.ops, "op"), formatCount(count, "time"));
  os << "</summary>\n";
  printFacts(finding, os);
  printPrograms(finding, os);
  if (auto stack = finding.files.find("stack.txt");
      stack != finding.files.end())
    os << "<details><summary>Stack</summary><pre>"
       << escapeMarkup(stack->second) << "</pre></details>\n";
  os << "<div class='command'><pre>"
     << escapeMarkup(getReplayCommand(entry.folder, statistics))
     << "</pre><button hidden>Copy</button></div></details>\n";
}

static void printByPass(std::vector<const Entry *> entries,
                        const Statistics &statistics, bool conditional,
                        raw_ostream &os) {
  // Silent faults come first: they are the ones that nothing else shows.
  auto getRank = [](const Entry *entry) {
    return std::pair(entry->finding.kind != Verdict::Miscompile, entry);
  };
  sort(entries,
       [&](const Entry *a, const Entry *b) { return getRank(a) < getRank(b); });
  std::map<StringRef, std::vector<const Entry *>> byPass;
  for (const Entry *entry : entries) {
    const Finding &finding = entry->finding;
    byPass[finding.blame.pass.empty() ? finding.pipeline : finding.blame.pass]
        .push_back(entry);
  }
  for (const auto &[pass, group] : byPass) {
    os << formatv("<section{0}><h3>{1} <small>{2}</small></h3>\n",
                  conditional ? " class='conditional'" : "", escapeMarkup(pass),
                  group.size());
    for (const Entry *entry : group)
      printFinding(*entry, statistics, !conditional && entry == entries.front(),
                   os);
    os << "</section>\n";
  }
}

static void printPatterns(const PipelineStatistics &pipeline, raw_ostream &os) {
  std::vector<std::string> idle = pipeline.getPatternsThatNeverFired();
  if (idle.empty()) {
    if (!pipeline.patterns.empty())
      os << "0 of " << pipeline.patterns.size();
    return;
  }
  os << formatv("<details><summary>{0} of {1}</summary>", idle.size(),
                pipeline.patterns.size());
  for (const std::string &name : idle)
    os << "<div><code>" << escapeMarkup(name) << "</code></div>";
  os << "</details>";
}

static void printPasses(const Statistics &statistics, raw_ostream &os) {
  os << "<h2 id='passes'>Passes</h2>\n"
        "<p><small>Changed is a share of all cases, defined of the changed "
        "ones, and proved of those that <code>--prove</code> tried. Patterns "
        "are watched on a sample of the cases.</small></p>\n"
        "<table class='passes'><tr><th>Pipeline</th><th>Cases</th>"
        "<th>Changed</th><th>Defined</th><th>Proved</th><th>Failing</th>"
        "<th>Patterns tried that never fired</th></tr>\n";
  for (const auto &[name, pipeline] : statistics.pipelines) {
    const Counts &counts = pipeline.counts;
    os << formatv("<tr><td>{0}</td><td>{1:N}</td><td>{2}</td><td>{3}</td>"
                  "<td>{4}</td><td>{5:N}</td><td>",
                  escapeMarkup(name), counts.cases,
                  formatShare(counts.changed, counts.cases),
                  formatShare(counts.defined, counts.changed),
                  formatShare(counts.proved, counts.attempted), counts.faults);
    printPatterns(pipeline, os);
    os << "</td></tr>\n";
  }
  os << "</table>\n";
}

void printReport(const Collection &findings, const Statistics &statistics,
                 raw_ostream &os) {
  std::vector<const Entry *> faults, conditional;
  for (const Entry &entry : findings.entries)
    (entry.finding.kind == Verdict::Conditional ? conditional : faults)
        .push_back(&entry);

  // The policy lets the page load nothing, and run no script but its own.
  os << formatv(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{0}'">
<title>Lockstep: {1}</title><style>{2}</style></head>
<body><h1>Lockstep: {1}</h1>
)",
                encodeBase64(SHA256::hash(arrayRefFromStringRef(reportScript))),
                formatCount(faults.size(), "finding"), reportStyle);
  for (const std::string &problem : findings.problems)
    os << "<p class='problem'>Left out: " << escapeMarkup(problem) << "</p>\n";
  if (!statistics.pipelines.empty()) {
    os << formatv("<p>{0}, in {1:f0} s over <a href='#passes'>{2}</a>.</p>\n",
                  formatCounts(statistics.getTotal()), statistics.seconds,
                  formatCount(statistics.pipelines.size(), "pipeline"));
    printPlots(statistics, os);
  }
  if (!faults.empty()) {
    os << "<input id='filter' type='search' hidden aria-label='Filter' "
          "placeholder='Filter by pass, kind or op'><h2>Findings</h2>\n";
    printByPass(faults, statistics, /*conditional=*/false, os);
  }
  if (!conditional.empty()) {
    os << "<h2>Right only under an assumption</h2>\n";
    printByPass(conditional, statistics, /*conditional=*/true, os);
  }
  if (!statistics.pipelines.empty())
    printPasses(statistics, os);
  os << "<script>" << reportScript << "</script></body></html>\n";
}

} // namespace lockstep
