// The whole `lockstep` tool, as a function.

#ifndef LOCKSTEP_FUZZ_DRIVER_DRIVER_H
#define LOCKSTEP_FUZZ_DRIVER_DRIVER_H

#include "fuzz/toolkit/Toolkit.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace lockstep {

/// `extend` adds the caller's dialects, passes, semantics and generators.
int lockstepMain(int argc, char **argv,
                 llvm::function_ref<void(Toolkit &)> extend = nullptr);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_DRIVER_DRIVER_H
