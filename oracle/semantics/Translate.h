// Translates an MLIR function, and all that it uses, to the core.

#ifndef LOCKSTEP_ORACLE_SEMANTICS_TRANSLATE_H
#define LOCKSTEP_ORACLE_SEMANTICS_TRANSLATE_H

#include "oracle/core/Builder.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/Error.h"

#include <functional>
#include <memory>

namespace lockstep {

class Semantics;
class Translator;

/// Regions nested deeper than this are refused.
constexpr unsigned maxNesting = 256;

struct TranslateOptions {
  /// The name of a value in the source text, or nothing. Fills `Port::name` and
  /// `Function::valueNames`.
  std::function<std::string(mlir::Value)> nameOf;
  /// Called before the entry's body, with its arguments: for preconditions.
  std::function<void(core::Builder &, const core::Signature &, core::ValRange)>
      onEntry;
  /// Told what each value stands for, in `Program::functions[function]`.
  std::function<void(mlir::Value, unsigned function, core::ValRange)> onValue;
  /// Whether an op that is unregistered here is known to the program that ran
  /// the passes, which may then lean on its meaning.
  std::function<bool(mlir::OperationName)> isRegisteredElsewhere;
};

/// Caches what it learns of types and ops, so it must not outlive the one
/// context that it is used with; reuse it for speed. It never changes the IR.
class Translation {
public:
  explicit Translation(const Semantics &semantics, unsigned indexWidth = 64);
  ~Translation();

  /// Replaces `program`, which holds no reference to the IR. The function must
  /// verify and have a body. An error names the op or type at fault, first, and
  /// the verdict is then `unsupported`.
  llvm::Error translate(mlir::FunctionOpInterface entry, core::Program &program,
                        const TranslateOptions &options = {});

private:
  std::unique_ptr<Translator> translator;
};

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_SEMANTICS_TRANSLATE_H
