// Shrinks a failing case, keeping its fault.

#ifndef LOCKSTEP_FUZZ_TRIAGE_REDUCE_REDUCE_H
#define LOCKSTEP_FUZZ_TRIAGE_REDUCE_REDUCE_H

#include "fuzz/triage/Examine.h"

namespace lockstep {

struct ReduceOptions {
  /// On the clock; the best so far is then the result. Zero for no limit.
  std::chrono::milliseconds time{0};
  /// Never gives the entry an argument or result that is not a scalar.
  bool scalarsOnly = false;
  /// Accepts a miscompile only if `check` finds it without being told the
  /// input.
  bool needsNoHint = false;
  /// If set, decides alone which programs still fail.
  std::function<bool(llvm::StringRef program)> test;
  /// Called with each program that is the best so far, maybe in a child.
  std::function<void(llvm::StringRef program)> onProgress;
};

/// `failing` must come from `examine`, and so does the result, with the same
/// verdict and manner. Every candidate verifies, stays defined if the case was,
/// and is broken by the same pattern if `failing` blames one.
llvm::Expected<Examined> reduceCase(Lab &lab, const Examined &failing,
                                    const ReduceOptions &options);

/// The same case with an entry over scalars, reduced; or nothing if that loses
/// the fault, or takes many more ops.
llvm::Expected<std::optional<Examined>>
reduceToScalars(Lab &lab, const Examined &reduced, ReduceOptions options);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_TRIAGE_REDUCE_REDUCE_H
