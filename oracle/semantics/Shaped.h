// What the meanings of tensor, linalg and vector ops share.
//
// A container of vectors has the vector's dimensions after its own, so a list
// of sizes or indices here may be longer than the MLIR type's rank.

#ifndef LOCKSTEP_ORACLE_SEMANTICS_SHAPED_H
#define LOCKSTEP_ORACLE_SEMANTICS_SHAPED_H

#include "oracle/semantics/Lowering.h"

namespace lockstep {

Vals chain(ValRange front, ValRange back);
/// The values at `positions`, in that order.
Vals pick(ValRange values, llvm::ArrayRef<int64_t> positions);
/// The numbers below `count` that are not in `positions`.
core::Sizes complement(llvm::ArrayRef<int64_t> positions, int64_t count);
/// The inverse of `pick`, for two lists of positions that complement each
/// other.
Vals unpick(ValRange first, llvm::ArrayRef<int64_t> firstPositions,
            ValRange rest);
/// The position of each result of `map` that is a plain dimension.
core::Sizes getDimensions(mlir::AffineMap map);

// Sizes.

/// Of a vector or other static type; none for a scalar.
Vals staticSizes(Lowering &b, mlir::Type type);
/// Of `type`, with `dynamic` for those that it leaves open.
Vals fillSizes(Lowering &b, mlir::Type type, mlir::ValueRange dynamic);
/// Of `type`, given the leading ones, which must agree with it.
Vals fitSizes(Lowering &b, mlir::Type type, ValRange sizes);
void requireSameSizes(Lowering &b, ValRange lhs, ValRange rhs);
/// These two give poison on overflow.
Val addExact(Val lhs, Val rhs);
Val mulExact(Val lhs, Val rhs);
Val productExact(Lowering &b, ValRange factors);
/// These two take the sizes of an unranked value, as an array. The first gives
/// their product from `first` on, and the second the row-major strides.
Val productFrom(Lowering &b, Val sizes, Val first);
Val unrankedStrides(Lowering &b, Val sizes);
/// Like `requireInBounds`, but only where `active` holds.
void requireInBoundsIf(Val active, Val index, Val size);

// Arrays.

/// A scalar stands for each of its lanes.
Val laneOf(Val scalarOrArray, ValRange indices);
/// Repeats a scalar, or an array that has the trailing sizes.
Val splat(ValRange sizes, Val scalarOrArray);
/// The scalar or vector of type `part` at the leading `indices`. These two
/// check no bounds.
Val extractPart(Lowering &b, Val array, ValRange indices, mlir::Type part);
Val insertPart(Lowering &b, Val array, Val part, ValRange indices);
/// The same elements in row-major order, with other sizes.
Val reshape(Lowering &b, Val array, ValRange from, ValRange to);
/// A value of the static `type`, from its elements in row-major order.
Val fromElements(Lowering &b, mlir::ShapedType type, ValRange elements);
/// Nested folds over every index below `sizes`, in row-major order.
Vals foldOver(Lowering &b, ValRange sizes, ValRange initial,
              llvm::function_ref<Vals(ValRange indices, ValRange values)> step);
/// Nested loops over every index below `sizes`, whose iterations must not race.
void forEachInParallel(Lowering &b, ValRange sizes,
                       llvm::function_ref<void(ValRange)> body);

/// A ranked tensor or memref operand that an op reads.
class Readable {
public:
  Readable(Lowering &b, mlir::Value shaped);

  ValRange getSizes() const { return sizes; }
  /// The indices must be in bounds; only a memref checks that.
  Val read(ValRange indices) const;
  /// Likewise, for an element that may be a vector.
  Val readPart(ValRange indices, mlir::Type part) const;
  /// Where `active` holds, the element, which must be in bounds; else `other`.
  Val readIf(Val active, ValRange indices, Val other) const;

private:
  Lowering &b;
  core::Type element;
  Vals sizes;
  Val array;
  std::optional<View> view;
};

/// A ranked tensor or memref operand that an op updates element by element. A
/// tensor is copied to a buffer of its own for that.
class Writable {
public:
  Writable(Lowering &b, mlir::Value shaped);

  const View &getView() const { return view; }
  Val readPart(ValRange indices, mlir::Type part) const;
  void writePart(ValRange indices, Val part) const;
  void writeIf(Val active, ValRange indices, Val scalar) const;
  /// The updated tensor, or nothing for a memref. Call it once, last.
  Vals finish() const;

private:
  Lowering &b;
  core::Type element;
  bool isTensor;
  View view;
};

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_SEMANTICS_SHAPED_H
