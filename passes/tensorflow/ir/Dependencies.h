// Which ops of its own block each op needs.

#ifndef LOCKSTEP_PASSES_TENSORFLOW_IR_DEPENDENCIES_H
#define LOCKSTEP_PASSES_TENSORFLOW_IR_DEPENDENCIES_H

#include "mlir/IR/Operation.h"

#include <deque>

namespace lockstep {

/// The ops of a block, by their places in it, and the edges among them. An op
/// depends on the producers of its operands and of all that its regions
/// capture.
struct BlockGraph {
  mlir::Block *block = nullptr;
  llvm::SmallVector<mlir::Operation *, 8> ops;
  /// For each op, those that depend on it. One may be listed several times.
  llvm::SmallVector<llvm::SmallVector<unsigned, 4>, 8> users;
  /// Some op depends on itself or on a later one.
  bool hasUseBeforeDefinition = false;

  /// For each op, how often it is listed in `users`.
  llvm::SmallVector<unsigned> countProducers() const;

  /// Producers first, and otherwise as written. Leaves out the ops that are on
  /// a cycle, or that depend on one.
  llvm::SmallVector<unsigned> sort() const;
  /// The same, but of the ops that are ready it takes the least under `less`.
  llvm::SmallVector<unsigned>
  sort(llvm::function_ref<bool(unsigned, unsigned)> less) const;
};

/// The graph of each block below `root`, inner blocks first. Takes time linear
/// in ops and uses, however deep the nesting.
std::deque<BlockGraph> findDependencies(mlir::Operation *root);

} // namespace lockstep

#endif // LOCKSTEP_PASSES_TENSORFLOW_IR_DEPENDENCIES_H
