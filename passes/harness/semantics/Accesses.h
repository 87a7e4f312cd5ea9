// What the ops of a tfg graph may do to variables, and which are unordered.

#ifndef LOCKSTEP_PASSES_HARNESS_SEMANTICS_ACCESSES_H
#define LOCKSTEP_PASSES_HARNESS_SEMANTICS_ACCESSES_H

#include "passes/tensorflow/ir/Dependencies.h"

#include "llvm/ADT/APInt.h"

namespace lockstep::tfg {

/// What an op, with its regions, may do. A mask has a bit for each variable.
struct Access {
  llvm::APInt reads;
  llvm::APInt writes;
  /// It runs an op that has no semantics, which may do anything.
  bool isOpaque = false;

  bool isStateful() const {
    return isOpaque || !reads.isZero() || !writes.isZero();
  }
  bool mayRaceWith(const Access &other) const {
    return writes.intersects(other.reads) || writes.intersects(other.writes) ||
           reads.intersects(other.writes);
  }
};

/// The variables of a function, which are its handle arguments, and what ops do
/// to them.
class Accesses {
public:
  explicit Accesses(mlir::ValueRange arguments);

  llvm::ArrayRef<mlir::Value> getVariables() const { return variables; }
  unsigned getMaskWidth() const { return nothing.reads.getBitWidth(); }
  /// The variables that a handle may name.
  llvm::APInt getMask(mlir::Value handle) const;
  /// The reference lasts until the next call.
  const Access &get(mlir::Operation *op);

  /// Calls `visit` with each operand through which an op without regions reads
  /// or writes a variable.
  static void
  forEachHandle(mlir::Operation *op,
                llvm::function_ref<void(mlir::Value, bool writes)> visit);

private:
  llvm::SmallVector<mlir::Value, 4> variables;
  Access nothing;
  llvm::DenseMap<mlir::Operation *, Access> known;
};

/// Calls `visit(earlier, later)` with each pair of places in `chosen` that no
/// chain of dependencies orders, nearest first. `visit` returns true if it has
/// now ordered the pair. `order` has producers first, and so has `chosen`, a
/// part of it.
void forEachUnordered(const BlockGraph &graph, llvm::ArrayRef<unsigned> order,
                      llvm::ArrayRef<unsigned> chosen,
                      llvm::function_ref<bool(unsigned, unsigned)> visit);

} // namespace lockstep::tfg

#endif // LOCKSTEP_PASSES_HARNESS_SEMANTICS_ACCESSES_H
