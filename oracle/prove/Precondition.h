// A condition on a function's arguments, as `--where` states it.

#ifndef LOCKSTEP_ORACLE_PROVE_PRECONDITION_H
#define LOCKSTEP_ORACLE_PROVE_PRECONDITION_H

#include "oracle/core/Builder.h"

#include "llvm/Support/Error.h"

#include <memory>

namespace lockstep {

/// An expression such as `%n > 0 && dim(%a, 0) % 4 == 0`; docs/proving.md gives
/// the language.
class Precondition {
public:
  /// An error gives the column at fault.
  static llvm::Expected<Precondition> parse(llvm::StringRef text);

  /// Makes the source undefined where the condition is false, so that neither
  /// engine asks anything of the target there. Call it from the source's
  /// `TranslateOptions::onEntry`. Fails if a name is not that of an argument,
  /// or if the types do not fit.
  llvm::Error emit(core::Builder &builder, const core::Signature &signature,
                   core::ValRange arguments) const;

  struct Expr;

private:
  std::shared_ptr<const Expr> root;
};

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_PROVE_PRECONDITION_H
