// The numbers of an input that decide whether a run is defined.

#ifndef LOCKSTEP_ORACLE_INTERPRET_KNOBS_H
#define LOCKSTEP_ORACLE_INTERPRET_KNOBS_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/MathExtras.h"

namespace lockstep {

/// An integer argument, or an open size or rank of an argument.
struct Knob {
  enum class Role : uint8_t { Integer, Size, Rank };

  /// No open size grows past this.
  static constexpr int64_t largestSize = 1 << 14;
  /// An unranked argument has a knob for each of this many sizes.
  static constexpr unsigned largestRank = 5;

  Role role;
  unsigned argument;
  /// Of a size.
  unsigned dimension = 0;
  unsigned width = 64;
  int64_t value = 0;

  bool isSize() const { return role == Role::Size; }
  bool isInteger() const { return role == Role::Integer; }
  /// As a size or a trip count, it would make a run slow.
  bool isLarge() const { return value < -64 || value > 64; }
  void set(uint64_t bits) { value = llvm::SignExtend64(bits, width); }
};

/// In the order of the arguments; a rank comes before its sizes.
using Knobs = llvm::SmallVector<Knob, 8>;

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_INTERPRET_KNOBS_H
