// Runs a campaign: the library behind `lockstep fuzz`.

#ifndef LOCKSTEP_FUZZ_CAMPAIGN_CAMPAIGN_H
#define LOCKSTEP_FUZZ_CAMPAIGN_CAMPAIGN_H

#include "fuzz/campaign/Plan.h"
#include "fuzz/check/Checker.h"
#include "fuzz/statistics/Statistics.h"
#include "fuzz/triage/Store.h"

namespace lockstep {

struct CampaignOptions {
  std::string folder;
  /// It ends at the first of these two that is given and reached.
  std::optional<double> seconds;
  std::optional<uint64_t> runs;
  uint64_t seed = 0;
  unsigned jobs = 1;
  unsigned shard = 0, numShards = 1;
  bool prove = false;
  bool feedback = true;
  CheckOptions check;
  std::vector<Finding> known;
  /// As in `Statistics`.
  std::vector<std::string> replayFlags;
};

/// What a campaign, or a merge of several, has to tell.
struct CampaignResult {
  struct Entry : Collection::Entry {
    bool known = false;
  };

  Statistics statistics;
  /// Those that were met, whether or not the folder had them before.
  std::vector<Entry> findings;
  std::vector<Entry> conditional;
  /// The names of known findings that no longer fail.
  std::vector<std::string> fixed;
  size_t corpusSize = 0;
  /// Of all jobs together: on triage, and on workers that died.
  double triageSeconds = 0, lostSeconds = 0;
  /// The CPU time of running cases, without triage.
  double workerSeconds = 0;
  /// Cases that Lockstep's own code failed on.
  uint64_t errors = 0;
  /// Why it had to stop early, if it did. All that was found is still here.
  std::string fatal;

  void add(Collection::Entry entry, bool known);
  size_t countUnknown() const;
};

/// Forks, so the process must have one thread. Progress goes to standard error.
/// An interrupt ends the campaign as its time would. Such signals stay blocked,
/// so that none cuts the telling of the result short.
llvm::Expected<CampaignResult> runCampaign(const Toolkit &toolkit,
                                           const PassHost &host,
                                           const Plan &plan,
                                           const CampaignOptions &options);

/// Joins the campaigns in `folders` to any in `into`. Neither their order nor
/// merging one twice changes the result. What cannot be read is told to `warn`.
llvm::Expected<CampaignResult>
mergeCampaigns(llvm::StringRef into, llvm::ArrayRef<std::string> folders,
               llvm::ArrayRef<Finding> known,
               llvm::function_ref<void(llvm::StringRef)> warn);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_CAMPAIGN_CAMPAIGN_H
