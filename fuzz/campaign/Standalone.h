// The campaign's harness as a standard libFuzzer program.

#ifndef LOCKSTEP_FUZZ_CAMPAIGN_STANDALONE_H
#define LOCKSTEP_FUZZ_CAMPAIGN_STANDALONE_H

#include "fuzz/toolkit/Toolkit.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace lockstep {

/// Takes libFuzzer's flags, and its own, which start with two dashes. `extend`
/// adds the caller's dialects, passes, semantics and generators.
int fuzzerMain(int argc, char **argv,
               llvm::function_ref<void(Toolkit &)> extend = nullptr);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_CAMPAIGN_STANDALONE_H
