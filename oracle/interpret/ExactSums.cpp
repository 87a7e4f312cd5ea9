// Float sums and products that do not depend on their order.

#include "oracle/interpret/ExactSums.h"

#include "oracle/core/Evaluate.h"

#include <cmath>

using namespace lockstep::core;

namespace lockstep {

/// Two generates its multiplicative group, so powers of two stay distinct.
static constexpr uint64_t prime = 4294967291;

static uint64_t negate(uint64_t residue) { return (prime - residue) % prime; }

static uint64_t getResidue(double value) {
  int exponent;
  auto residue = static_cast<uint64_t>(
      std::ldexp(std::frexp(std::abs(value), &exponent), 53));
  residue %= prime;
  exponent -= 53;
  uint64_t factor = exponent < 0 ? (prime + 1) / 2 : 2;
  for (unsigned n = std::abs(exponent); n;
       n >>= 1, factor = factor * factor % prime)
    if (n & 1)
      residue = residue * factor % prime;
  return value < 0 ? negate(residue) : residue;
}

bool ExactSums::handles(Op op) {
  return op == Op::FAdd || op == Op::FSub || op == Op::FMul || op == Op::Fma ||
         op == Op::FNeg;
}

static uint64_t combineResidues(Op op, llvm::ArrayRef<uint64_t> of) {
  switch (op) {
  case Op::FAdd:
    return (of[0] + of[1]) % prime;
  case Op::FSub:
    return (of[0] + negate(of[1])) % prime;
  case Op::FMul:
    return of[0] * of[1] % prime;
  case Op::Fma:
    return (of[0] * of[1] + of[2]) % prime;
  default:
    return negate(of[0]);
  }
}

void ExactSums::evaluate(Op op, Type type, llvm::ArrayRef<Cell> operands,
                         Cell &result) {
  uint64_t typeKey = static_cast<uint64_t>(type.kind) << 32;
  llvm::SmallVector<llvm::APInt, 3> bits;
  llvm::SmallVector<uint64_t, 3> residues;
  for (Cell cell : operands) {
    double value = toDouble(type, cell.bits);
    // A cell's field holds its residue plus one, or zero if its bits are exact.
    if (cell.residue) {
      residues.push_back(cell.residue - 1);
      // The exact value is finite, though rounding may have lost that.
      if (!std::isfinite(value) || (value == 0 && residues.back()))
        cell.bits = fromDouble(type, std::copysign(1, value));
    } else if (std::isfinite(value)) {
      residues.push_back(getResidue(value));
      rounded.try_emplace(typeKey | residues.back(), cell.bits);
    }
    bits.emplace_back(type.width, cell.bits);
  }
  result.bits = core::evaluate(op, 0, 0, type, type, bits)->getZExtValue();
  if (residues.size() < operands.size())
    return;

  uint64_t residue = combineResidues(op, residues);
  if (residue == 0) {
    if (toDouble(type, result.bits) != 0)
      result.bits = 0;
    return;
  }
  result.bits =
      rounded.try_emplace(typeKey | residue, result.bits).first->second;
  result.residue = residue + 1;
}

} // namespace lockstep
