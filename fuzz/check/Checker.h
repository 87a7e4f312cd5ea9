// Gives a verdict on one function, before and after a pipeline.

#ifndef LOCKSTEP_FUZZ_CHECK_CHECKER_H
#define LOCKSTEP_FUZZ_CHECK_CHECKER_H

#include "fuzz/check/Functions.h"
#include "oracle/prove/Precondition.h"
#include "oracle/prove/Prove.h"
#include "oracle/semantics/Translate.h"

#include "llvm/ADT/StringSet.h"

namespace lockstep {

struct CheckOptions {
  unsigned indexWidth = 64;
  /// Its `assumed` holds for proofs too.
  CompareOptions compare;
  /// If set, prove as well as test.
  std::optional<ProveOptions> prove;
  /// `--args`: JSON for the input to try first.
  std::string args;
  /// `--where`: conditions on the arguments.
  std::vector<Precondition> where;
  /// As `TranslateOptions::nameOf`, for both sides.
  std::function<std::string(mlir::Value)> nameOf;
  /// The dialects that the outside program has registered: its passes know what
  /// their ops mean, even where this process does not.
  const llvm::StringSet<> *outsideDialects = nullptr;
};

/// Reuse one for speed. It must not outlive the one context that it is used
/// with.
class Checker {
public:
  explicit Checker(const Semantics &semantics, CheckOptions options = {});

  /// Both functions must verify.
  Proof check(const FunctionPair &pair);

  /// The steps of `check`, for a caller that has several targets for a source.
  /// `setSource` gives a verdict only where it fails; `checkTarget` never says
  /// `unchanged`.
  std::optional<Judgement> setSource(mlir::FunctionOpInterface before);
  Proof checkTarget(mlir::FunctionOpInterface after);

  /// Of the last check, if it came as far as running them.
  const core::Program &getSource() const { return source; }
  const core::Program &getTarget() const { return target; }

  /// For `args`, then for each of `where`: why it does not fit the source and
  /// was left out, or nothing.
  llvm::ArrayRef<std::string> getMisfits() const { return misfits; }

  /// May change between checks, but for `indexWidth`.
  CheckOptions options;

private:
  TranslateOptions getTranslateOptions() const;
  bool keepsTypes(mlir::FunctionOpInterface after) const;

  Translation translation;
  Comparer comparer;
  core::Program source, target;
  /// Of the source, which may be gone by the time of the check.
  llvm::SmallVector<mlir::Type> argumentTypes, resultTypes;
  std::optional<Input> firstInput;
  std::vector<std::string> misfits;
};

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_CHECK_CHECKER_H
