// Finds and erases the parts of the slots of a tfg loop.

#ifndef LOCKSTEP_PASSES_TENSORFLOW_IR_LOOPUTILS_H
#define LOCKSTEP_PASSES_TENSORFLOW_IR_LOOPUTILS_H

#include "passes/tensorflow/ir/Tokens.h"

#include "llvm/ADT/BitVector.h"

namespace lockstep::tfg {

/// What one region of a loop has for each slot.
struct SlotValues {
  Arguments arguments;
  Arguments tokens;
  /// What the terminator passes on.
  mlir::OperandRange passed;
};

/// One for each region. Fails unless the loop has the layout that its verifier
/// asks for.
mlir::FailureOr<llvm::SmallVector<SlotValues, 2>>
getSlotValues(LoopOpInterface loop);

// Each of these takes one bit for each thing that it could erase. On failure,
// nothing has changed.

/// Erases data arguments of a loop's region, with their tokens and their region
/// attributes. Fails without the split layout, or if one is still used.
mlir::LogicalResult eraseLoopArguments(mlir::Region &region,
                                       const llvm::BitVector &erased);

/// Erases values that a loop's region yields or forwards, with their region
/// attributes.
mlir::LogicalResult eraseLoopResults(mlir::Region &region,
                                     const llvm::BitVector &erased);

/// Erases slots from the operands, results, blocks, terminators, region
/// attributes and `_output_shapes`, and returns the op that replaces the loop.
/// Fails if a slot is used other than by passing it on in an erased slot.
mlir::FailureOr<LoopOpInterface> eraseSlots(LoopOpInterface loop,
                                            const llvm::BitVector &erased);

} // namespace lockstep::tfg

#endif // LOCKSTEP_PASSES_TENSORFLOW_IR_LOOPUTILS_H
