// `lockstep merge`: joins the folders of campaigns.

#include "fuzz/driver/CampaignFlags.h"

using namespace llvm;

namespace lockstep {

static Expected<int> runMerge(Invocation &invocation) {
  cl::opt<std::string> into(cl::Positional, cl::Required, cl::desc("OUT"));
  cl::list<std::string> folders(cl::Positional, cl::OneOrMore,
                                cl::desc("DIR..."));
  CampaignFlags flags;
  invocation.parse();

  Expected<std::vector<Finding>> known = flags.prepare();
  if (!known)
    return known.takeError();
  Expected<CampaignResult> result = mergeCampaigns(into, folders, *known, warn);
  if (!result)
    return result.takeError();
  if (Error error = flags.tell(*result))
    return error;
  return !flags.known.empty() && result->countUnknown() ? ExitFault : ExitOk;
}

const Command mergeCommand = {
    "merge", "Join the findings, corpora and statistics of campaigns",
    "OUT DIR... [options]",
    "  lockstep merge all shard-0 shard-1 shard-2\n"
    "  lockstep merge all shard-* --known known/   # exits 1 on a new "
    "finding\n",
    runMerge};

} // namespace lockstep
