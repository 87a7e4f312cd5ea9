// Runs one pipeline on many programs in an outside program, fast.

#ifndef LOCKSTEP_FUZZ_CAMPAIGN_BATCHER_H
#define LOCKSTEP_FUZZ_CAMPAIGN_BATCHER_H

#include "fuzz/pipeline/Transformer.h"

namespace lockstep {

/// An outside program sets up a context for each input, which takes longer than
/// the pass. So programs travel in groups, as modules within one module. One
/// failure fails a whole group, whose members then run again one by one.
class Batcher {
public:
  static llvm::Expected<Batcher> create(const PassHost &host,
                                        const Pipeline &pipeline,
                                        mlir::MLIRContext &context);

  /// As `Transformer::runAll`.
  llvm::Expected<std::vector<Transformed>>
  runAll(llvm::ArrayRef<mlir::ModuleOp> programs);

private:
  /// Sets the results of the groups that succeed.
  llvm::Error runGroups(llvm::ArrayRef<mlir::ModuleOp> programs,
                        llvm::MutableArrayRef<Transformed> results);

  Transformer single;
  /// Not for a pass that may count on being given the outermost module.
  std::optional<Transformer> grouped;
  uint64_t groups = 0, failedGroups = 0;
};

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_CAMPAIGN_BATCHER_H
