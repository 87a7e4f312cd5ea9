// The cleanup that ends a pass.

#ifndef LOCKSTEP_PASSES_TENSORFLOW_TRANSFORMS_FOLD_H
#define LOCKSTEP_PASSES_TENSORFLOW_TRANSFORMS_FOLD_H

#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace lockstep {

/// Folds, hoists constants and drops dead pure ops. Leaves blocks and their
/// arguments alone.
inline mlir::LogicalResult
foldGreedily(mlir::Operation *op,
             const mlir::FrozenRewritePatternSet &patterns = {}) {
  mlir::GreedyRewriteConfig config;
  config.setUseTopDownTraversal().setRegionSimplificationLevel(
      mlir::GreedySimplifyRegionLevel::Disabled);
  if (mlir::failed(mlir::applyPatternsGreedily(op, patterns, config)))
    return op->emitError("folding did not converge");
  return mlir::success();
}

} // namespace lockstep

#endif // LOCKSTEP_PASSES_TENSORFLOW_TRANSFORMS_FOLD_H
