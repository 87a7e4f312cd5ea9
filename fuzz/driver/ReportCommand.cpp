// `lockstep report`: writes a page about a campaign.

#include "fuzz/driver/CampaignFlags.h"
#include "fuzz/report/Report.h"

using namespace llvm;

namespace lockstep {

static Expected<int> runReport(Invocation &invocation) {
  cl::opt<std::string> folder(cl::Positional, cl::Required, cl::desc("DIR"));
  invocation.parse();

  Expected<Collection> findings = loadFindings(folder);
  if (!findings)
    return findings.takeError();
  Statistics statistics = loadStatistics(folder, [&](Error error) {
    findings->problems.push_back(toString(std::move(error)));
  });
  for (const std::string &problem : findings->problems)
    warn(problem);
  if (findings->entries.empty() && statistics.pipelines.empty())
    return createStringError(folder + ": no campaign or finding here; give the "
                                      "--out folder of `lockstep fuzz`");

  std::string page, path = (StringRef(folder).rtrim('/') + "/index.html").str();
  raw_string_ostream os(page);
  printReport(*findings, statistics, os);
  if (Error error = writeAtomically(path, page))
    return error;
  outs() << path << '\n';
  return ExitOk;
}

const Command reportCommand = {
    "report", "Write DIR/index.html, a page of findings and statistics", "DIR",
    "  lockstep report lockstep-out\n", runReport};

} // namespace lockstep
