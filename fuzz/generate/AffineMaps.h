// Draws affine expressions over the values in scope, knowing their ranges.

#ifndef LOCKSTEP_FUZZ_GENERATE_AFFINEMAPS_H
#define LOCKSTEP_FUZZ_GENERATE_AFFINEMAPS_H

#include "fuzz/generate/ProgramBuilder.h"

#include "mlir/IR/IntegerSet.h"

namespace lockstep::inline gen {

/// A map and its operands.
struct Applied {
  mlir::AffineMap map;
  llvm::SmallVector<mlir::Value, 4> operands;
};

/// An expression, and the values that it takes.
struct Term {
  mlir::AffineExpr expr;
  Range range;
};

/// Collects the operands of the expressions of one map or set.
class MapBuilder {
public:
  explicit MapBuilder(ProgramBuilder &g) : g(g) {}

  Term number(int64_t value);
  /// `value` as a symbol if affine ops take it as one, or else a dimension.
  Term operand(mlir::Value value);
  /// A symbol of a small range, which may be negative.
  Term smallSymbol();
  /// A dimension or symbol in scope. With `anyIndex`, for an op that takes
  /// them, it may be any index.
  Term leaf(bool anyIndex = false);
  /// Sums, multiples, quotients and remainders of leaves.
  Term expression(unsigned depth, bool anyIndex = false);
  /// `term`, moved or wrapped into [0, last]. Its range must be small.
  mlir::AffineExpr fitted(Term term, int64_t last);

  Term plus(Term lhs, Term rhs);
  Term times(Term term, int64_t factor);
  /// A `floordiv`, `ceildiv` or `mod` of `term`.
  Term divided(Term term);

  Applied apply(llvm::ArrayRef<mlir::AffineExpr> results) const;

private:
  ProgramBuilder &g;
  llvm::SmallVector<mlir::Value, 4> dims, symbols;
};

/// The bounds of an affine loop, and the values of its induction variable.
struct AffineBounds {
  Applied lower, upper;
  int64_t step = 1;
  Range range;
};
AffineBounds someAffineBounds(ProgramBuilder &g);

/// Subscripts of `buffer` that stay in bounds, with room for `lanes` elements
/// in the last dimension.
Applied someSubscripts(ProgramBuilder &g, mlir::Value buffer,
                       int64_t lanes = 1);

} // namespace lockstep::inline gen

#endif // LOCKSTEP_FUZZ_GENERATE_AFFINEMAPS_H
