// `prove --exhaustive`.

#ifndef LOCKSTEP_FUZZ_DRIVER_EXHAUSTIVE_H
#define LOCKSTEP_FUZZ_DRIVER_EXHAUSTIVE_H

#include "fuzz/check/Session.h"
#include "fuzz/enumerate/Families.h"

#include "llvm/Support/CommandLine.h"

namespace lockstep {

/// `--exhaustive`, and the options that go with it.
struct ExhaustiveFlags {
  ExhaustiveFlags();

  bool areGiven() const {
    return bound.getNumOccurrences() || profile.getNumOccurrences() ||
           maxPrograms.getNumOccurrences() || list;
  }
  /// Does the command's work, and returns its exit code.
  llvm::Expected<int> run(const Families &families,
                          const SessionOptions &options, bool json,
                          bool allowUndecided) const;

  llvm::cl::opt<unsigned> bound, maxPrograms;
  llvm::cl::opt<std::string> profile;
  llvm::cl::opt<bool> list;
};

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_DRIVER_EXHAUSTIVE_H
