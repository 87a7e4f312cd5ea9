// What a check can conclude, and what it may be asked to assume.

#ifndef LOCKSTEP_ORACLE_CORE_VERDICT_H
#define LOCKSTEP_ORACLE_CORE_VERDICT_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <optional>

namespace lockstep {

enum class Verdict : uint8_t {
  Proved,
  Unchanged,
  Tested,
  Bounded,
  Conditional,
  Vacuous,
  Unsupported,
  Unknown,
  Rejected,
  Miscompile,
  Crash,
  InvalidIR,
  Hang,
  /// The input could not be read.
  Error,
};

constexpr bool isFault(Verdict verdict) {
  return verdict >= Verdict::Miscompile && verdict <= Verdict::Hang;
}
llvm::StringRef getName(Verdict verdict);
std::optional<Verdict> parseVerdict(llvm::StringRef name);

/// Something that passes lean on, but MLIR does not promise. One bit each.
enum Assumption : uint8_t {
  NoAlias = 1,
  Reassociation = 2,
  NoIndexOverflow = 4,
  SpeculatedPoison = 8,
};
/// A union of `Assumption` bits.
using Assumptions = unsigned;

llvm::SmallVector<llvm::StringRef> getNames(Assumptions assumptions);
std::optional<Assumption> parseAssumption(llvm::StringRef name);

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_CORE_VERDICT_H
