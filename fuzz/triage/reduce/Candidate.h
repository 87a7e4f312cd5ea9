// A program and its input under reduction, with the steps that edits share.

#ifndef LOCKSTEP_FUZZ_TRIAGE_REDUCE_CANDIDATE_H
#define LOCKSTEP_FUZZ_TRIAGE_REDUCE_CANDIDATE_H

#include "fuzz/triage/Trace.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/IRMapping.h"

namespace lockstep::reduce {

struct Rules {
  /// The fault is in the entry, so the entry stays.
  bool keepEntry = false;
  /// The entry may gain only scalar arguments and results.
  bool scalarsOnly = false;
};

/// Which of the values that an op in a loop held.
enum class Moment : uint8_t { First, Last };

class Candidate {
public:
  /// `input` need not fit: see `fitInput`.
  Candidate(mlir::OwningOpRef<mlir::ModuleOp> module, llvm::StringRef function,
            Input input, Rules rules);

  /// A copy to edit. It looks values up in `getTrace()`, which must be of this
  /// candidate, and is called only when needed.
  Candidate copy(std::function<const Trace &()> getTrace) const;
  /// Removes the ops and arguments that an edit has left unused. Those that
  /// were unused before stay: they may be what the fault needs.
  void tidy(bool keepOps = false);
  /// Returns from the entry each value that an edit has left unused.
  void exposeUnused();

  mlir::ModuleOp getModule() const { return *module; }
  /// The entry's name, as `findFunction` takes it; empty without an entry.
  std::string getFunction() const;

  /// What `value` held in the failing run, or null.
  const core::Datum *recall(mlir::Value value, Moment moment = Moment::First);
  /// A value that needs no op to compute, and holds what `value` did: a new
  /// argument of the entry where that can be, since passes fold constants.
  mlir::Value standIn(mlir::Value value, Moment moment = Moment::First);
  /// A constant that holds what `value` did; null if its type has none.
  mlir::Value makeConstant(mlir::Value value, Moment moment = Moment::First);
  mlir::Value addArgument(mlir::Type type, core::Datum value);
  void eraseArguments(const llvm::BitVector &arguments);

  /// The terminators that return from the entry.
  llvm::SmallVector<mlir::Operation *> getReturns();
  /// Returns `values` too. The entry must have one return, which they dominate.
  void addResults(mlir::ValueRange values);

  /// Null if the module has no function.
  mlir::FunctionOpInterface entry;
  Input input;
  Rules rules;

private:
  Candidate() = default;
  bool isNewlyUnused(mlir::Operation *op) const;

  mlir::OwningOpRef<mlir::ModuleOp> module;
  std::function<const Trace &()> getTrace;
  /// For each value, the one that it was copied from.
  llvm::DenseMap<mlir::Value, mlir::Value> originals;
  llvm::DenseSet<const void *> unusedBefore;
};

/// Whether `op` ends its block, as far as can be known of an unregistered op.
bool isTerminator(mlir::Operation *op);
bool isConstant(mlir::Operation *op);
/// Replaces `op` by one that lacks the given results, which must be unused.
mlir::Operation *eraseResults(mlir::Operation *op,
                              const llvm::BitVector &results);
/// Counts ops, but for modules, functions and terminators that do not branch.
unsigned countOps(mlir::Operation *root);
/// Counts the values that `standIn` could only make up, of no known meaning.
unsigned countUnknowns(mlir::Operation *root);
bool hasScalarSignature(mlir::FunctionOpInterface function);

} // namespace lockstep::reduce

#endif // LOCKSTEP_FUZZ_TRIAGE_REDUCE_CANDIDATE_H
