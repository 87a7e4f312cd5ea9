// The mask that a vector.mask puts on the op inside it.

#ifndef LOCKSTEP_ORACLE_SEMANTICS_VECTORMASK_H
#define LOCKSTEP_ORACLE_SEMANTICS_VECTORMASK_H

#include "oracle/semantics/Lowering.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace lockstep {

/// For `laneOf`: an array, or the scalar `true` if `op` is not masked.
inline Val getEnclosingMask(Lowering &b, mlir::Operation *op) {
  auto masking = llvm::dyn_cast<mlir::vector::MaskOp>(op->getParentOp());
  return masking ? b.get(mlir::Value(masking.getMask())) : b.boolean(true);
}

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_SEMANTICS_VECTORMASK_H
