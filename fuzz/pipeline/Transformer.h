// Runs a pipeline wherever the user's options say: here, or in an outside
// program.

#ifndef LOCKSTEP_FUZZ_PIPELINE_TRANSFORMER_H
#define LOCKSTEP_FUZZ_PIPELINE_TRANSFORMER_H

#include "fuzz/pipeline/OutsideOpt.h"

#include "mlir/IR/OwningOpRef.h"

namespace lockstep {

/// Where passes run. Plugins are already loaded.
struct PassHost {
  /// Null for this process.
  std::shared_ptr<OutsideOpt> opt;
  /// `--lower`, resolved: gives both sides their meaning.
  std::optional<Pipeline> lower;
  Limits limits;
  /// The flags that name the plugins, for commands that are shown to the user.
  std::vector<std::string> plugins;

  llvm::Expected<Pipeline> resolve(Pipeline pipeline) const;
  /// Parses, then resolves.
  llvm::Expected<Pipeline> resolve(llvm::StringRef text) const;
};

struct Transformed {
  /// What the pipeline made. After a failure it is null, or for `invalid-ir`
  /// in this process, fit only to be printed in generic form.
  mlir::OwningOpRef<mlir::ModuleOp> after;
  /// `unsupported` if one side cannot read what the other wrote.
  std::optional<PassFailure> failure;
};

/// Reuse one for speed. It must not outlive its context.
class Transformer {
public:
  /// The pipeline must be resolved by `host`. For `--lower`, make a second
  /// transformer of `*host.lower`, and run both sides through it.
  static llvm::Expected<Transformer> create(const PassHost &host,
                                            const Pipeline &pipeline,
                                            mlir::MLIRContext &context);

  /// Leaves `before` as it is. An error is the outside program's.
  llvm::Expected<Transformed> run(mlir::ModuleOp before);
  /// The same for many, which share an outside program's processes.
  llvm::Expected<std::vector<Transformed>>
  runAll(llvm::ArrayRef<mlir::ModuleOp> before);

private:
  Pipeline pipeline;
  std::shared_ptr<OutsideOpt> opt;
  std::unique_ptr<PassRunner> runner;
};

/// Reads one of an outside program's outputs.
Transformed readOutput(const OutsideOpt::Output &output,
                       mlir::MLIRContext &context);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_PIPELINE_TRANSFORMER_H
