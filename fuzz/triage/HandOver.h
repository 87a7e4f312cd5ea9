// What a finding holds for the people who will fix it.

#ifndef LOCKSTEP_FUZZ_TRIAGE_HANDOVER_H
#define LOCKSTEP_FUZZ_TRIAGE_HANDOVER_H

#include "fuzz/triage/Confirm.h"

namespace lockstep {

/// Adds `README.md`, `test.mlir` and any stand-alone programs to `files`.
void addHandOverFiles(Finding &finding, const Demonstration &demonstration);

/// The `--opt` and plugins that `finding` was found with, each after a space.
std::string getHostFlags(const Finding &finding);

/// A command that shows the fault of the program in `file`.
std::string getCheckCommand(const Finding &finding, llvm::StringRef file);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_TRIAGE_HANDOVER_H
