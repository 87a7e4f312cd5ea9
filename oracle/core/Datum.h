// Concrete values.

#ifndef LOCKSTEP_ORACLE_CORE_DATUM_H
#define LOCKSTEP_ORACLE_CORE_DATUM_H

#include "oracle/core/Type.h"

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

#include <vector>

namespace lockstep::core {

using Sizes = llvm::SmallVector<int64_t, 4>;

/// What a run knows of a scalar besides its bits. All but `Poison` say that
/// the bits are only one of several right answers; they spread as poison does.
enum Mark : uint32_t {
  Poison = 1,
  /// Depends on a `Choose`, or on the order of a parallel loop.
  Chosen = 2,
  /// Depends on a float operation with no exact result.
  Inexact = 4,
  /// Depends on the bits of a NaN, or on an address.
  Arbitrary = 8,
  /// Depends on a registered op that has no semantics.
  Guessed = 16,
};

/// One scalar. Integers are zero-extended; floats are their bit pattern; an
/// integer wider than 64 bits is an index into a table that its owner keeps.
struct Cell {
  uint64_t bits = 0;
  uint32_t marks = 0;
  /// Used by the interpreter when it evaluates sums and products exactly.
  uint32_t residue = 0;

  friend bool operator==(const Cell &, const Cell &) = default;
};

/// A scalar (no sizes, one cell), or the elements of an array or buffer in
/// row-major order.
struct Datum {
  Type element;
  Sizes sizes;
  llvm::SmallVector<Cell, 1> cells;
  std::vector<llvm::APInt> wide;

  Datum() = default;
  /// All zeros.
  explicit Datum(Type element, llvm::ArrayRef<int64_t> sizes = {});

  bool isPoison(size_t index = 0) const { return cells[index].marks & Poison; }
  llvm::APInt get(size_t index = 0) const;
  void set(size_t index, const llvm::APInt &bits);
};

/// The product of `sizes`, or more than `maxElements` if it is that large.
int64_t countElements(llvm::ArrayRef<int64_t> sizes);
Sizes rowMajorStrides(llvm::ArrayRef<int64_t> sizes);

} // namespace lockstep::core

#endif // LOCKSTEP_ORACLE_CORE_DATUM_H
