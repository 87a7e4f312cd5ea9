// Requirements that MLIR states and that some of its own passes break.

#ifndef LOCKSTEP_ORACLE_CORE_DISPUTED_H
#define LOCKSTEP_ORACLE_CORE_DISPUTED_H

#include "llvm/ADT/StringRef.h"

/// The reason of such a requirement. A source that breaks it is undefined, but
/// a target that does is not blamed: that input decides nothing.
#define LOCKSTEP_DISPUTED(reason) reason ", which some passes allow"

namespace lockstep::core {

inline bool isDisputed(llvm::StringRef reason) {
  return reason.ends_with(LOCKSTEP_DISPUTED(""));
}

} // namespace lockstep::core

#endif // LOCKSTEP_ORACLE_CORE_DISPUTED_H
