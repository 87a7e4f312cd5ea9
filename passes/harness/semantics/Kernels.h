// The ops that tf and tfg both have, under the same names.

#ifndef LOCKSTEP_PASSES_HARNESS_SEMANTICS_KERNELS_H
#define LOCKSTEP_PASSES_HARNESS_SEMANTICS_KERNELS_H

#include "oracle/semantics/Semantics.h"

namespace lockstep::tf {

enum class Effect : uint8_t {
  None,
  /// Of the variable that the first operand names.
  Reads,
  Writes,
};

/// Nothing unless the op has one of those names, and types that give it a
/// meaning. No verifier checks the types of a node.
std::optional<Effect> getKernelEffect(mlir::Operation *op);

void addKernels(Semantics &semantics, llvm::StringRef dialect);

} // namespace lockstep::tf

#endif // LOCKSTEP_PASSES_HARNESS_SEMANTICS_KERNELS_H
