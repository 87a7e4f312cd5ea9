// Reduces a user's program, with the best result so far always in a file.

#ifndef LOCKSTEP_FUZZ_TRIAGE_REDUCE_REDUCEFILE_H
#define LOCKSTEP_FUZZ_TRIAGE_REDUCE_REDUCEFILE_H

#include "fuzz/triage/reduce/Reduce.h"

namespace lockstep {

/// As `reduceCase`. If `check` finds the fault without being told an input, it
/// does so in the result too.
llvm::Expected<Examined> reduceToFile(Lab &lab, const Examined &failing,
                                      llvm::StringRef output,
                                      ReduceOptions options);

/// The same fault under the one pass and the options that it needs, with the
/// pattern to blame and its cause.
llvm::Expected<Examined> blameReduced(Lab &lab, Examined reduced);

/// Adds a failing case to the campaign's folder `directory`, as `fuzz` would,
/// and gives the finding's folder.
llvm::Expected<std::string> storeAsFinding(Lab &lab, const Finding &failing,
                                           llvm::StringRef directory);

struct ScriptResult {
  unsigned opsBefore = 0, opsAfter = 0;
};

/// Keeps the programs for which `command FILE` exits with 0. `name` is what
/// errors call `program`.
llvm::Expected<ScriptResult>
reduceWithScript(Lab &lab, llvm::StringRef program, llvm::StringRef name,
                 llvm::ArrayRef<std::string> command, llvm::StringRef output,
                 ReduceOptions options);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_TRIAGE_REDUCE_REDUCEFILE_H
