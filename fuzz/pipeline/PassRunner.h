// Runs a pipeline in this process.

#ifndef LOCKSTEP_FUZZ_PIPELINE_PASSRUNNER_H
#define LOCKSTEP_FUZZ_PIPELINE_PASSRUNNER_H

#include "fuzz/pipeline/Pipeline.h"
#include "oracle/core/Verdict.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassManager.h"

#include <memory>
#include <optional>

namespace lockstep {

/// How a pipeline failed to give valid IR.
struct PassFailure {
  /// `rejected` or `invalid-ir`; from an outside program, `crash` or `hang`
  /// too.
  Verdict verdict;
  /// The first error, or `Death::describe`.
  std::string message;
  /// For a crash, innermost first.
  std::vector<std::string> frames;
};

/// Whether a pass or pipeline of this name is linked in or loaded.
bool isRegisteredPass(llvm::StringRef name);
/// The names of all of them, sorted.
std::vector<std::string> getRegisteredPasses();

/// Checks each pass and option against this process's registry, and nests a
/// bare pipeline as its passes need. The result is never bare.
llvm::Expected<Pipeline> resolvePipeline(Pipeline pipeline);

/// Adds the passes and dialects of plugins to this process.
llvm::Error loadPlugins(llvm::ArrayRef<std::string> passPlugins,
                        llvm::ArrayRef<std::string> dialectPlugins,
                        mlir::DialectRegistry &dialects);

/// As `checkHarmless`, for the passes that a transform script applies.
llvm::Error checkHarmless(mlir::ModuleOp module);

/// Reuse one for speed. A pass that crashes or hangs takes the process with it:
/// see Isolate.h.
class PassRunner {
public:
  /// The pipeline must be resolved.
  static llvm::Expected<std::unique_ptr<PassRunner>>
  create(const Pipeline &pipeline, mlir::MLIRContext &context);

  /// Transforms `module`, which must verify, in place. Prints nothing.
  std::optional<PassFailure> run(mlir::ModuleOp module);

  mlir::PassManager &getPassManager() { return manager; }

private:
  explicit PassRunner(mlir::MLIRContext &context);

  mlir::PassManager manager;
  bool interpretsTransforms = false;
};

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_PIPELINE_PASSRUNNER_H
