// Rewrites what an older MLIR prints, so that this one reads the same program.

#ifndef LOCKSTEP_FUZZ_PIPELINE_UPGRADE_H
#define LOCKSTEP_FUZZ_PIPELINE_UPGRADE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace lockstep {

/// `generic` is a module in generic form. The major version that printed it is
/// asked for only if the module has an op that ever changed; zero means that it
/// is not known. What cannot be rewritten is left for the parser to refuse.
void upgrade(std::string &generic, llvm::function_ref<unsigned()> getVersion);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_PIPELINE_UPGRADE_H
