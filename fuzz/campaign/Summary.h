// Tells a campaign's result to people, to programs and to CI systems.

#ifndef LOCKSTEP_FUZZ_CAMPAIGN_SUMMARY_H
#define LOCKSTEP_FUZZ_CAMPAIGN_SUMMARY_H

#include "fuzz/campaign/Campaign.h"

namespace lockstep {

/// One short line.
std::string formatProgress(const Statistics &statistics, const Sample &latest);

void printSummary(const CampaignResult &result, llvm::raw_ostream &os);
void printMarkdown(const CampaignResult &result, llvm::raw_ostream &os);
/// A test case for each pipeline, and a failing one for each finding.
void printJUnit(const CampaignResult &result, llvm::raw_ostream &os);
/// A line for each finding, then one of counts.
void printJsonLines(const CampaignResult &result, llvm::raw_ostream &os);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_CAMPAIGN_SUMMARY_H
