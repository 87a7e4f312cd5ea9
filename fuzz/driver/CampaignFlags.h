// The options that `fuzz` and `merge` share: what is known, and what to write.

#ifndef LOCKSTEP_FUZZ_DRIVER_CAMPAIGNFLAGS_H
#define LOCKSTEP_FUZZ_DRIVER_CAMPAIGNFLAGS_H

#include "fuzz/campaign/Campaign.h"
#include "fuzz/driver/Command.h"

namespace lockstep {

/// `--known`, `--junit`, `--summary` and `--json`.
struct CampaignFlags {
  CampaignFlags();

  /// Reads the known findings, and fails now if a file cannot be written later.
  llvm::Expected<std::vector<Finding>> prepare() const;
  /// Prints the result, and writes the files that were asked for.
  llvm::Error tell(const CampaignResult &result) const;

  llvm::cl::list<std::string> known;
  llvm::cl::opt<std::string> junit, summary;
  JsonFlag json;
};

void warn(llvm::StringRef message);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_DRIVER_CAMPAIGNFLAGS_H
