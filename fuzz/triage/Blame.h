// Names the pattern or fold that broke a program, and where that shows.

#ifndef LOCKSTEP_FUZZ_TRIAGE_BLAME_H
#define LOCKSTEP_FUZZ_TRIAGE_BLAME_H

#include "fuzz/triage/Lab.h"

namespace lockstep {

/// Larger programs are reduced first: blame takes quadratic time.
constexpr unsigned maxOpsToBlame = 600;

/// Runs the pipeline again in this process, and judges the program between
/// MLIR's actions. The step after which it stays wrong is to blame. Gives
/// `pattern` and `op`, or neither if that step is no pattern or fold.
Blame blamePattern(Trial &trial, mlir::ModuleOp before,
                   llvm::StringRef function, const Fault &fault);

/// `NarrowCmpI` for `(anonymous namespace)::NarrowCmpI<...>`. A pattern that is
/// a plain function has no name of its own, so it goes by its op.
std::string getPatternName(llvm::StringRef printedAction, llvm::StringRef op);

/// The pattern that is running, as plain data that can outlive a crash.
struct ActivePattern {
  char pattern[512] = {};
  char op[128] = {};

  void fill(Blame &blame) const;
};
/// Keeps `active` up to date, until the context gets another action handler.
void watchActivePattern(mlir::MLIRContext &context, ActivePattern &active);

/// A sentence on the first value, store or iteration at which the two runs
/// part; empty if no op of `before` can be matched with one that differs.
std::string findDivergence(Translation &translation,
                           mlir::FunctionOpInterface before,
                           mlir::FunctionOpInterface after,
                           const Counterexample &counterexample);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_TRIAGE_BLAME_H
