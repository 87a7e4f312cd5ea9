// One self-contained HTML page about a campaign.

#ifndef LOCKSTEP_FUZZ_REPORT_REPORT_H
#define LOCKSTEP_FUZZ_REPORT_REPORT_H

#include "fuzz/statistics/Statistics.h"
#include "fuzz/triage/Store.h"

namespace lockstep {

/// The same arguments give the same bytes.
void printReport(const Collection &findings, const Statistics &statistics,
                 llvm::raw_ostream &os);

/// The `lockstep repro` command for a finding of that campaign.
std::string getReplayCommand(llvm::StringRef folder,
                             const Statistics &statistics);
/// Such as `900 cases, 80% changed, 95% of those defined`.
std::string formatCounts(const Counts &counts);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_REPORT_REPORT_H
