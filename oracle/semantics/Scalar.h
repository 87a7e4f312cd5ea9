// Scalar operations that several dialects share.

#ifndef LOCKSTEP_ORACLE_SEMANTICS_SCALAR_H
#define LOCKSTEP_ORACLE_SEMANTICS_SCALAR_H

#include "oracle/semantics/Lowering.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace lockstep {

enum class Division : uint8_t {
  Unsigned,
  UnsignedCeil,
  UnsignedRemainder,
  Signed,
  SignedCeil,
  SignedFloor,
  SignedRemainder,
};
/// Undefined for a divisor of zero, and for the minimum over -1.
Val divide(Lowering &b, Division kind, Val lhs, Val rhs);
/// Poison if the amount is not below the width.
Val shift(Lowering &b, core::Op op, Val value, Val amount);
Val compare(Lowering &b, mlir::arith::CmpIPredicate predicate, Val lhs,
            Val rhs);

/// One step of a reduction. `floatFlags` go on a float sum or product.
Val combine(Lowering &b, mlir::arith::AtomicRMWKind kind, Val lhs, Val rhs,
            unsigned floatFlags = 0);
/// The value that a reduction of nothing gives.
Val getIdentity(Lowering &b, mlir::arith::AtomicRMWKind kind, core::Type type);

/// Applies the op's `fastmath` flags around `compute`, which gets the operands
/// and the `core::FloatFlags` to put on what it emits.
Val withFastMath(Lowering &b, mlir::Operation *op, ValRange operands,
                 llvm::function_ref<Val(ValRange, unsigned)> compute);
/// The op as the core op `code` on all its operands, with its `fastmath` flags.
Val lowerFloatOp(Lowering &b, mlir::Operation *op, core::Op code,
                 unsigned imm = 0);
Val isInfinite(Lowering &b, Val value);

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_SEMANTICS_SCALAR_H
