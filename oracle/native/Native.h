// Runs a program as machine code, as a second opinion on the interpreter.

#ifndef LOCKSTEP_ORACLE_NATIVE_NATIVE_H
#define LOCKSTEP_ORACLE_NATIVE_NATIVE_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace lockstep {

/// A pipeline of stock passes that takes each of `modules` to the LLVM dialect.
/// It holds only the passes that they need, since any pass may have faults.
std::string getLoweringPipeline(llvm::ArrayRef<mlir::ModuleOp> modules);

/// The runtime library that prints, for `mlir-runner --shared-libs`.
std::string getRuntimeLibrary();

/// Lowers `module` in place, compiles it, calls each of `mains` (see
/// Harness.h), and gives what each printed. Upstream's passes and dialects must
/// be registered. The code runs in this process, and takes it along if it
/// crashes or hangs; `compiled` is called just before it starts.
llvm::Expected<std::vector<std::string>>
runNative(mlir::ModuleOp module, llvm::ArrayRef<std::string> mains,
          llvm::StringRef lowering,
          llvm::function_ref<void()> compiled = nullptr);

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_NATIVE_NATIVE_H
