// Makes a function into a program that stock mlir-runner can run.

#ifndef LOCKSTEP_ORACLE_NATIVE_HARNESS_H
#define LOCKSTEP_ORACLE_NATIVE_HARNESS_H

#include "oracle/interpret/Run.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace lockstep {

struct Harness {
  /// What the function itself prints comes before this line.
  static constexpr llvm::StringLiteral marker = "observed:";

  struct Line {
    /// Such as `result 0` or `argument 1, element 3`.
    std::string label;
    /// Empty where more than one answer is right.
    std::string text;
  };

  /// The function that was added.
  std::string main;
  /// What a right run prints after the marker.
  std::vector<Line> lines;

  /// Says how `output` differs from a right run's, if it does.
  std::optional<std::string> findMismatch(llvm::StringRef output) const;
};

/// Adds a function that calls `function` on `input`, and prints the results and
/// memory, one number a line; a float is followed by its bits. `want` is the
/// interpreter's run, and what is poison in it is not printed. Fails, with the
/// module in no useful state, if a type or the input cannot be spelled.
llvm::Expected<Harness> addMain(mlir::ModuleOp module, llvm::StringRef function,
                                const Input &input, const Outcome &want);

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_NATIVE_HARNESS_H
