// What is telling about a reduced program.

#ifndef LOCKSTEP_FUZZ_TRIAGE_SHAPE_H
#define LOCKSTEP_FUZZ_TRIAGE_SHAPE_H

#include "fuzz/triage/Lab.h"

#include <set>

namespace lockstep {

/// Whether the run on `input` reaches a loop, but never the loop's body.
bool hasEmptyLoop(const Semantics &semantics, mlir::FunctionOpInterface before,
                  const Input &input);

/// Whether an affine access in `loop` runs backwards, or skips elements.
bool hasScaledSubscript(mlir::Operation *loop);

/// A few words on what a miscompile needs, such as `empty-loop` or `alias`.
/// Reduction removes all that it can, so a trait that is left is one that the
/// fault depends on. What merely shows the fault, such as a store or a carried
/// result, is no trait. `after` may be null.
std::set<std::string> getShape(const Semantics &semantics,
                               mlir::FunctionOpInterface before,
                               mlir::Operation *after, const Blame &blame,
                               const Counterexample &counterexample);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_TRIAGE_SHAPE_H
