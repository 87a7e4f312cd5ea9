// The ways in which a program can be made simpler.
//
// An edit meets its opportunities in an order that depends only on the program,
// asks the selection about each, and acts on those that it takes. It need not
// keep the program valid, defined or failing: the search tests for that.

#ifndef LOCKSTEP_FUZZ_TRIAGE_REDUCE_EDITS_H
#define LOCKSTEP_FUZZ_TRIAGE_REDUCE_EDITS_H

#include "fuzz/triage/reduce/Candidate.h"

namespace lockstep::reduce {

/// A range of an edit's opportunities. An empty one only counts them.
class Selection {
public:
  explicit Selection(size_t begin = 0, size_t end = 0)
      : begin(begin), end(end) {}

  bool take() { return begin < ++offered && offered <= end; }
  /// Offers each `OpT` below `root` that is `eligible`, inner ones first.
  template <typename OpT = mlir::Operation *, typename Predicate>
  llvm::SmallVector<OpT> takeOps(mlir::Operation *root, Predicate eligible) {
    llvm::SmallVector<OpT> taken;
    root->walk([&](OpT op) {
      if (op != root && eligible(op) && take())
        taken.push_back(op);
    });
    return taken;
  }
  size_t getNumOffered() const { return offered; }

private:
  size_t begin, end, offered = 0;
};

using Edit = void(Candidate &, Selection &);

// Functions.cpp
Edit dropSymbols, dropResults, dropArguments, dropParameters, inlineCalls,
    nameEntry;
// Ops.cpp
Edit eraseOps, eraseOpsKeepingInputs, replaceByFirstOperand,
    replaceByLastOperand, replaceByAnyOperand, replaceByConstants,
    decoupleOperands, replaceByAddition;
// Regions.cpp
Edit inlineFirstIteration, inlineLastIteration, inlineAnyRegion, dropCases;
// Carried.cpp
Edit dropCarriedValues, dropStructuredOperands, dropDimensions;
// Blocks.cpp
Edit eraseUnreachableBlocks, takeOneBranch, mergeBlocks, dropBlockArguments;
// Types.cpp
Edit shrinkElementTypes, shrinkShapes;
// Attributes.cpp
Edit dropFlags, dropBoundOperands, shrinkAttributes;
// Input.cpp
Edit shrinkInput;

/// Builds the entry's shaped arguments inside it from scalars, and returns the
/// elements of what was observed. Alone among the edits, it adds ops.
mlir::LogicalResult makeEntryScalar(Candidate &candidate);

/// Numbers to try in place of `value`, all simpler, and the simplest first.
llvm::SmallVector<llvm::APInt> getSimplerValues(const llvm::APInt &value);
llvm::SmallVector<llvm::APFloat> getSimplerValues(const llvm::APFloat &value);

} // namespace lockstep::reduce

#endif // LOCKSTEP_FUZZ_TRIAGE_REDUCE_EDITS_H
