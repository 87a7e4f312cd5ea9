// Bridges the changes of signature that a pass may make.

#ifndef LOCKSTEP_ORACLE_CORE_ADAPT_H
#define LOCKSTEP_ORACLE_CORE_ADAPT_H

#include "oracle/core/Program.h"

#include "llvm/Support/Error.h"

namespace lockstep::core {

/// Gives `target` the signature `wanted`, which both engines need. Where
/// tensors became buffers or results became out-parameters, it gains an entry
/// that converts them, and the old entry becomes its last function. Any other
/// difference is an error, and the verdict is then `unsupported`.
llvm::Error adapt(Program &target, const Signature &wanted);

} // namespace lockstep::core

#endif // LOCKSTEP_ORACLE_CORE_ADAPT_H
