// Creates the four passes; Passes.td says what they do.

#ifndef LOCKSTEP_PASSES_TENSORFLOW_TRANSFORMS_PASSES_H
#define LOCKSTEP_PASSES_TENSORFLOW_TRANSFORMS_PASSES_H

#include "mlir/Pass/Pass.h"

namespace lockstep {

#define GEN_PASS_DECL
#include "passes/tensorflow/transforms/Passes.h.inc"

} // namespace lockstep

#endif // LOCKSTEP_PASSES_TENSORFLOW_TRANSFORMS_PASSES_H
