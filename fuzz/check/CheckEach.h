// Checks every pass of a real pipeline, as it runs.

#ifndef LOCKSTEP_FUZZ_CHECK_CHECKEACH_H
#define LOCKSTEP_FUZZ_CHECK_CHECKEACH_H

#include "fuzz/check/Checker.h"
#include "oracle/semantics/Semantics.h"

#include "mlir/Pass/PassManager.h"

namespace lockstep {

/// Adds a `PassInstrumentation` that compares each function that a pass changes
/// with what it was. A miscompile is an error that names the pass and an input,
/// and fails the pipeline; with `remarks`, each other verdict is a remark.
///
/// A function is read along with all that it calls, so this turns the context's
/// threads off. `semantics` must outlive `manager`.
void checkEachPass(mlir::PassManager &manager, const Semantics &semantics,
                   CheckOptions options = {}, bool remarks = false);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_CHECK_CHECKEACH_H
