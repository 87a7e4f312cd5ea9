// Prints a campaign's result as text, Markdown, JUnit XML and JSON.

#include "fuzz/campaign/Summary.h"

#include "fuzz/report/Markup.h"
#include "fuzz/report/Report.h"

using namespace llvm;

namespace lockstep {

using Entry = CampaignResult::Entry;

static std::string formatHeadline(const CampaignResult &result) {
  size_t total = result.findings.size(), unknown = result.countUnknown();
  std::string text = total ? formatCount(total, "finding") : "no findings";
  if (unknown != total)
    text += formatv(" ({0} new, {1} known)", unknown, total - unknown);
  return text;
}

std::string formatProgress(const Statistics &statistics, const Sample &latest) {
  Counts total = statistics.getTotal();
  return formatv("{0:f0} s: {1:N} cases/s, {2} changed, {3} defined, "
                 "coverage {4:N}, findings {5}",
                 latest.seconds, uint64_t(total.cases / latest.seconds),
                 formatShare(total.changed, total.cases),
                 formatShare(total.defined, total.changed), latest.coverage,
                 statistics.findings.size());
}

void printSummary(const CampaignResult &result, raw_ostream &os) {
  auto list = [&](ArrayRef<Entry> entries) {
    for (const Entry &entry : entries)
      os << (entry.known ? "known: " : "") << summarize(entry.finding)
         << "\n  replay: " << getReplayCommand(entry.folder, result.statistics)
         << '\n';
  };
  if (!result.conditional.empty()) {
    os << "Right only under an assumption, which --assume accepts:\n";
    list(result.conditional);
    os << '\n';
  }
  list(result.findings);
  for (const std::string &name : result.fixed)
    os << "fixed: the known finding " << name << " no longer fails\n";
  os << formatHeadline(result)
     << formatv(" in {0:f1} s: ", result.statistics.seconds)
     << formatCounts(result.statistics.getTotal()) << "; "
     << formatCount(result.corpusSize, "program") << " in the corpus\n";
}

/// Writes `text` so that Markdown shows it as it is, on one line.
static std::string escapeMarkdown(StringRef text) {
  std::string escaped;
  for (char c : text) {
    if (StringRef("\\`*_[]<>|&~$#!@").contains(c))
      escaped += '\\';
    escaped += c == '\n' || c == '\r' ? ' ' : c;
  }
  return escaped;
}

static void printCodeBlock(StringRef language, StringRef code,
                           raw_ostream &os) {
  std::string fence = "```";
  while (code.contains(fence))
    fence += '`';
  os << fence << language << '\n' << code.rtrim() << '\n' << fence << "\n\n";
}

void printMarkdown(const CampaignResult &result, raw_ostream &os) {
  os << "## Lockstep: " << formatHeadline(result) << "\n\n"
     << formatCounts(result.statistics.getTotal())
     << formatv(", in {0:f0} s.\n\n", result.statistics.seconds);

  // GitHub refuses a summary of more than 1 MiB.
  constexpr size_t maxProgramSize = 4000, maxSize = 800'000;
  uint64_t start = os.tell();
  for (const Entry &entry : result.findings) {
    if (entry.known)
      continue;
    os << "### " << escapeMarkdown(summarize(entry.finding)) << "\n\n";
    if (entry.finding.before.size() <= maxProgramSize &&
        os.tell() - start < maxSize)
      printCodeBlock("mlir", entry.finding.before, os);
    printCodeBlock("sh", getReplayCommand(entry.folder, result.statistics), os);
  }

  auto list = [&](StringRef title, const std::vector<std::string> &items) {
    if (items.empty())
      return;
    os << "### " << title << "\n\n";
    for (const std::string &item : items)
      os << "- " << escapeMarkdown(item) << '\n';
    os << '\n';
  };
  std::vector<std::string> known, conditional;
  for (const Entry &entry : result.findings)
    if (entry.known)
      known.push_back(summarize(entry.finding));
  conditional.reserve(result.conditional.size());
  for (const Entry &entry : result.conditional)
    conditional.push_back(summarize(entry.finding));
  list("Known, and no longer failing", result.fixed);
  list("Known, and met again", known);
  list("Right only under an assumption", conditional);

  os << "<details><summary>Pipelines</summary>\n\n"
        "| Pipeline | Cases | Changed | Defined | Proved | Failing |\n"
        "|---|--:|--:|--:|--:|--:|\n";
  for (const auto &[name, pipeline] : result.statistics.pipelines) {
    const Counts &counts = pipeline.counts;
    os << formatv("| {0} | {1:N} | {2} | {3} | {4} | {5:N} |\n",
                  escapeMarkdown(name), counts.cases,
                  formatShare(counts.changed, counts.cases),
                  formatShare(counts.defined, counts.changed),
                  formatShare(counts.proved, counts.attempted), counts.faults);
  }
  os << "\n</details>\n";
}

void printJUnit(const CampaignResult &result, raw_ostream &os) {
  std::string cases;
  unsigned tests = 0, skipped = 0;
  auto add = [&](StringRef group, StringRef name, StringRef body) {
    ++tests;
    cases += formatv("    <testcase classname=\"lockstep.{0}\" name=\"{1}\">{2}"
                     "</testcase>\n",
                     group, escapeMarkup(name), body);
  };
  auto skip = [&](StringRef group, StringRef name, StringRef why) {
    ++skipped;
    add(group, name, "<skipped message=\"" + escapeMarkup(why) + "\"/>");
  };

  for (const auto &[name, pipeline] : result.statistics.pipelines) {
    std::string counts = formatCounts(pipeline.counts);
    if (pipeline.counts.defined)
      add("pipelines", name, "<system-out>" + counts + "</system-out>");
    else
      skip("pipelines", name, counts);
  }
  for (const Entry &entry : result.findings) {
    const Finding &finding = entry.finding;
    if (entry.known)
      skip("findings", finding.name, "known: " + summarize(finding));
    else
      add("findings", finding.name,
          formatv(
              "<failure type=\"{0}\" message=\"{1}\">{2}\n{3}</failure>",
              getName(finding.kind), escapeMarkup(summarize(finding)),
              escapeMarkup(finding.before),
              escapeMarkup(getReplayCommand(entry.folder, result.statistics)))
              .str());
  }
  for (const Entry &entry : result.conditional)
    skip("conditional", entry.finding.name, summarize(entry.finding));
  bool failed = !result.fatal.empty();
  if (failed)
    add("campaign", "ran to its end",
        "<error message=\"" + escapeMarkup(result.fatal) + "\"/>");

  os << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
     << formatv("  <testsuite name=\"lockstep\" tests=\"{0}\" failures=\"{1}\" "
                "errors=\"{2}\" skipped=\"{3}\" time=\"{4:f3}\">\n",
                tests, result.countUnknown(), int{failed}, skipped,
                result.statistics.seconds)
     << cases << "  </testsuite>\n</testsuites>\n";
}

void printJsonLines(const CampaignResult &result, raw_ostream &os) {
  for (const Entry &entry : result.findings) {
    // The line is text, because its values may be wider than a json::Value.
    std::string line = formatJsonLine(entry.finding, entry.folder);
    os << StringRef(line).rtrim().drop_back()
       << (entry.known ? ",\"known\":true}\n" : ",\"known\":false}\n");
  }
  Counts total = result.statistics.getTotal();
  json::OStream json(os);
  json.object([&] {
    json.attribute("cases", total.cases);
    json.attribute("changed", total.changed);
    json.attribute("defined", total.defined);
    json.attribute("inputs", total.inputs);
    json.attribute("findings", result.findings.size());
    auto addSeconds = [&](StringRef key, double seconds) {
      json.attributeBegin(key);
      json.rawValue(formatv("{0:f3}", seconds).str());
      json.attributeEnd();
    };
    addSeconds("seconds", result.statistics.seconds);
    json.attribute("new", result.countUnknown());
    json.attribute("conditional", result.conditional.size());
    json.attribute("fixed", json::Array(result.fixed));
    json.attribute("proved", total.proved);
    json.attribute("coverage",
                   result.statistics.timeline.empty()
                       ? 0
                       : result.statistics.timeline.back().coverage);
    json.attribute("errors", result.errors);
    addSeconds("triageSeconds", result.triageSeconds);
    addSeconds("lostSeconds", result.lostSeconds);
    addSeconds("workerSeconds", result.workerSeconds);
  });
  os << '\n';
}

} // namespace lockstep
