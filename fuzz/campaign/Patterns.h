// Experiments on the rewrite patterns that a pass applies.

#ifndef LOCKSTEP_FUZZ_CAMPAIGN_PATTERNS_H
#define LOCKSTEP_FUZZ_CAMPAIGN_PATTERNS_H

#include "mlir/IR/Operation.h"

#include <map>

namespace lockstep {

/// Stands for a pattern on one kind of op, both named as in `Blame`. Not zero.
uint32_t getPatternKey(llvm::StringRef pattern, llvm::StringRef op);

/// Calls `runPass` with those patterns switched off, and says whether the pass
/// would have tried any.
bool runWithoutPatterns(mlir::MLIRContext &context,
                        llvm::ArrayRef<uint32_t> keys,
                        llvm::function_ref<void()> runPass);

/// Calls `runPass`, and gives each pattern that it tried and that is not
/// `settled`, with whether it changed `module`. MLIR does not say, so this
/// walks the module after each attempt, and is too slow for every case.
using PatternFilter = llvm::function_ref<bool(llvm::StringRef)>;
std::map<std::string, bool> tracePatterns(mlir::Operation *module,
                                          PatternFilter settled,
                                          llvm::function_ref<void()> runPass);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_CAMPAIGN_PATTERNS_H
