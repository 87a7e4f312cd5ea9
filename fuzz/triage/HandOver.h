// What a finding holds for the people who will fix it.

#ifndef LOCKSTEP_FUZZ_TRIAGE_HANDOVER_H
#define LOCKSTEP_FUZZ_TRIAGE_HANDOVER_H

#include "fuzz/triage/Confirm.h"

namespace lockstep {

/// Adds `README.md`, `test.mlir` and any stand-alone programs to `files`.
void addHandOverFiles(Finding &finding, const Demonstration &demonstration);

/// A command that shows the fault of the program in `file`.
std::string getCheckCommand(const Finding &finding, llvm::StringRef file);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_TRIAGE_HANDOVER_H
