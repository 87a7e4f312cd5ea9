// Float sums and products that do not depend on their order.

#ifndef LOCKSTEP_ORACLE_INTERPRET_EXACTSUMS_H
#define LOCKSTEP_ORACLE_INTERPRET_EXACTSUMS_H

#include "oracle/core/Datum.h"
#include "oracle/core/Op.h"

#include "llvm/ADT/DenseMap.h"

namespace lockstep {

/// A finite float is a fraction over a power of two, so it has a residue modulo
/// an odd prime, and residues add and multiply with no rounding. Each sum or
/// product carries the residue of its exact value, and takes the rounded value
/// that was first seen with that residue. Two orders of evaluation thus give
/// the same bits just when they are equal as real numbers.
class ExactSums {
public:
  static bool handles(core::Op op);
  /// Sets the bits and the residue of `result`.
  void evaluate(core::Op op, core::Type type,
                llvm::ArrayRef<core::Cell> operands, core::Cell &result);

private:
  /// By type and residue.
  llvm::DenseMap<uint64_t, uint64_t> rounded;
};

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_INTERPRET_EXACTSUMS_H
