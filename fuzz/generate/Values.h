// Finds or makes operands: constants, conditions, indices and conversions.

#ifndef LOCKSTEP_FUZZ_GENERATE_VALUES_H
#define LOCKSTEP_FUZZ_GENERATE_VALUES_H

#include "fuzz/generate/ProgramBuilder.h"

namespace lockstep::inline gen {

/// A class of element types.
enum class Number : uint8_t {
  /// An integer type or `index`.
  Integer,
  Float,
  Any
};

bool isNumber(mlir::Type type, Number kind = Number::Any);
/// The width of a number type; 64 for `index`.
unsigned widthOf(mlir::Type type);
/// `type` with another element type; `element` itself if `type` is a scalar.
mlir::Type withElement(mlir::Type type, mlir::Type element);
/// One of the theme's types of that kind; null if it has none.
mlir::Type someType(ProgramBuilder &g, Number kind = Number::Any);

/// The function's shared arith.constant of that value.
mlir::Value constant(ProgramBuilder &g, mlir::TypedAttr value);
/// `number`, wrapped to a number type, or splat over a static shape of them.
mlir::Value constant(ProgramBuilder &g, mlir::Type type, int64_t number);
mlir::Value indexConstant(ProgramBuilder &g, int64_t number);
/// A constant that folders and edge cases care about.
mlir::TypedAttr someAttr(ProgramBuilder &g, mlir::Type type);
mlir::Value someConstant(ProgramBuilder &g, mlir::Type type);

/// A value of a number type or a static shaped type: one in scope if possible,
/// or else a new argument, a conversion or a constant.
mlir::Value someValue(ProgramBuilder &g, mlir::Type type);
/// A value with the type and extents of `model`.
mlir::Value valueLike(ProgramBuilder &g, const Fact &model);
/// The first operand of a pointwise op: numbers of that kind, in `g.lanes`.
/// Null if the theme has no such type.
mlir::Value subject(ProgramBuilder &g, Number kind);
/// A further operand to go with `first`: often a constant, `first` itself, or
/// something that `first` was made from.
mlir::Value partner(ProgramBuilder &g, mlir::Value first);
/// Brings into scope the result of a pointwise op on `operand`.
Fact &addPointwise(ProgramBuilder &g, mlir::Value result, mlir::Value operand);

/// An `i1`.
mlir::Value condition(ProgramBuilder &g);
/// An integer in [low, high], which must be small and fit the type.
mlir::Value valueIn(ProgramBuilder &g, mlir::Type type, int64_t low,
                    int64_t high);
mlir::Value indexIn(ProgramBuilder &g, int64_t low, int64_t high);
/// An argument that is used as if it were in `range`, so that the program is
/// defined on some inputs only. Null once the function has enough of them.
mlir::Value hopedArgument(ProgramBuilder &g, mlir::Type type, Range range);

/// `value` with its elements converted to `element`, without poison.
mlir::Value convert(ProgramBuilder &g, mlir::Value value, mlir::Type element);
/// A commutative and associative op on two values of one type.
mlir::Value combine(ProgramBuilder &g, mlir::Value lhs, mlir::Value rhs);
/// A value like `into` that depends on both values.
mlir::Value merge(ProgramBuilder &g, mlir::Value into, mlir::Value from);

} // namespace lockstep::inline gen

#endif // LOCKSTEP_FUZZ_GENERATE_VALUES_H
