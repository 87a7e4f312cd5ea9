// The scalar ops of the core on concrete values, at any width.

#ifndef LOCKSTEP_ORACLE_CORE_EVALUATE_H
#define LOCKSTEP_ORACLE_CORE_EVALUATE_H

#include "oracle/core/Op.h"
#include "oracle/core/Type.h"

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/ArrayRef.h"

#include <optional>

namespace lockstep::core {

/// The bits that an integer or float op gives, or nothing for poison. `from` is
/// the type of the first operand, and `to` that of the result. Float flags are
/// ignored, and a Math op gives what the C library does.
std::optional<llvm::APInt> evaluate(Op op, unsigned flags, unsigned imm,
                                    Type from, Type to,
                                    llvm::ArrayRef<llvm::APInt> operands);

/// As the `imm` of a Bitcast: if the operand is a NaN, nothing depends on the
/// result, so the prover need not cover every payload.
constexpr unsigned unusedIfNaN = 1;

/// Between a float's bits and a double; the first is exact.
double toDouble(Type type, uint64_t bits);
uint64_t fromDouble(Type type, double value);

} // namespace lockstep::core

#endif // LOCKSTEP_ORACLE_CORE_EVALUATE_H
