// Chooses the functions to check, and finds each again after a pipeline.

#ifndef LOCKSTEP_FUZZ_CHECK_FUNCTIONS_H
#define LOCKSTEP_FUZZ_CHECK_FUNCTIONS_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include <string>
#include <vector>

namespace lockstep {

struct FunctionPair {
  /// Without `@`. In a nested module it is `outer::f`.
  std::string name;
  mlir::FunctionOpInterface before;
  /// Null if it vanished.
  mlir::FunctionOpInterface after;
};

/// Each function with a body, but for private ones that are checked through
/// their callers: those that nothing but direct calls names. `after` is left
/// null.
std::vector<FunctionPair> chooseFunctions(mlir::Operation *module);
/// The same, each with its namesake in `after`.
std::vector<FunctionPair> pairFunctions(mlir::Operation *before,
                                        mlir::Operation *after);
/// Any function, by its `FunctionPair::name`; null if there is none.
mlir::FunctionOpInterface findFunction(mlir::Operation *module,
                                       llvm::StringRef name);

/// Whether the pipeline left the function, and all that it uses, alone.
bool isUnchanged(const FunctionPair &pair);
/// The same, faster for many functions of one module.
bool isUnchanged(const FunctionPair &pair, mlir::SymbolTableCollection &tables);

/// Erases each function that the one called `name` does not need.
void keepOnlyFunction(mlir::ModuleOp module, llvm::StringRef name);

void keepOnlyFunctions(mlir::ModuleOp module,
                       llvm::ArrayRef<FunctionPair> kept);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_CHECK_FUNCTIONS_H
