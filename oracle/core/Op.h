// The operations of the core IR. These comments are their specification.

#ifndef LOCKSTEP_ORACLE_CORE_OP_H
#define LOCKSTEP_ORACLE_CORE_OP_H

#include "llvm/ADT/StringRef.h"

#include <cstdint>

namespace lockstep::core {

/// Unless its comment says otherwise, an op is total, has no effect, and gives
/// poison if an operand is poison. `imm` is the instruction's immediate.
enum class Op : uint8_t {
  // Integers, with the results that SMT-LIB gives to division by zero and to
  // oversized shifts. Add, Sub and Mul take `WrapFlags`.
  Add,
  Sub,
  Mul,
  UDiv,
  SDiv,
  URem,
  SRem,
  And,
  Or,
  Xor,
  Shl,
  LShr,
  AShr,
  // Comparisons, giving i1. Eq and Ne also take buffers.
  Eq,
  Ne,
  Ult,
  Ule,
  Slt,
  Sle,
  ZExt,
  SExt,
  Trunc,
  Clz,
  Ctz,
  Popcount,

  // IEEE floats, rounded to nearest even. A NaN that these compute has any sign
  // and payload. They take `FloatFlags`.
  FAdd,
  FSub,
  FMul,
  FDiv,
  /// C's fmod.
  FRem,
  Fma,
  FSqrt,
  /// Rounds to a whole number; `imm` is an llvm::RoundingMode.
  FRound,
  /// To another float type; `imm` is an llvm::RoundingMode.
  FConvert,
  /// `imm` is a `MathFunction`. Its result is fixed only within a tolerance.
  Math,
  // These three touch only the sign bit.
  FNeg,
  FAbs,
  CopySign,
  /// Whether the operands' relation is among the `FloatRelation` bits of `imm`.
  FCmp,
  // Toward zero; poison if the result does not fit.
  FToS,
  FToU,
  SToF,
  UToF,
  /// Between scalars of one width.
  Bitcast,

  /// (condition, a, b), of any type. The operand not picked may be poison.
  /// Picking among arrays needs a condition that is not poison.
  Select,
  /// (condition, scalar): poison if the condition holds, or else the scalar.
  PoisonIf,
  /// (free): an i1 that is false unless `free` holds, and then is either value,
  /// anew at each execution.
  Choose,

  /// (condition): undefined, for `reason`, if false or poison.
  Require,
  /// (scalar): undefined, for `reason`, if poison.
  Demand,
  /// (condition): if false, this input is outside the `Assumption` in `imm`.
  Assume,

  /// The array `Program::literals[imm]`.
  Literal,
  /// (array): the size of dimension `imm`; never poison.
  Dim,
  /// (array, indices...): an element; poison if an index is out of bounds.
  Extract,
  /// (array, scalar, indices...): a copy with one element replaced; the same
  /// array if an index is out of bounds. Undefined if an index is poison.
  Insert,

  /// (count): a new buffer of poison cells, each `imm` bits wide. With the flag
  /// `OnStack` it dies when its function returns. Undefined if count is poison.
  Alloc,
  /// (buffer): undefined if it is dead, global or on the stack.
  Free,
  /// (buffer, index) and (buffer, index, scalar). Undefined if the buffer or
  /// the index is poison, the buffer is dead, the index is out of bounds, or a
  /// store meets a read-only buffer. A wider access to a buffer of 8-bit cells
  /// counts `index` in its own size, and spans cells, lowest byte first. With
  /// the flag `Atomic`, it races with no other atomic access.
  Load,
  Store,
  /// (buffer): makes it read-only.
  Seal,
  /// The buffer of `Program::globals[imm]`.
  Global,
  /// (buffer): any index that differs from that of every other buffer.
  Address,
  /// (buffer, bytes): of a buffer of 8-bit cells, a handle whose accesses start
  /// that many cells in. It dies with the buffer.
  Advance,
  /// Open and close a scope; stack buffers made within it die at its end.
  ScopeBegin,
  ScopeEnd,

  /// These bracket a loop whose iterations may run in any order. It is
  /// undefined for two of them to access one cell, if either writes it.
  ParallelBegin,
  /// (iv, lower, upper, step): starts an iteration, and gives its index. That
  /// is `iv` in the order as written; any other order that visits each of
  /// lower, lower + step, ... below upper once is as good.
  ParallelIndex,
  ParallelEnd,

  /// Calls `Program::functions[imm]`.
  Call,
  /// Runs `Program::externals[imm]`.
  External,

  // Terminators.
  /// Takes edge 0.
  Jump,
  /// (condition): takes edge 0 if true, else edge 1. Undefined on poison.
  Branch,
  Return,
  /// Ends the program in a defined way: a failed assertion.
  Abort,
  /// Stops a run whose meaning the core cannot give, for `reason`.
  GiveUp,
  /// (sizes...): makes arrays pointwise. For each index, the body at edge 0
  /// gets the index as its arguments and yields one element of each array. The
  /// block at edge 1 gets the arrays. Sizes must be neither poison nor
  /// negative.
  Generate,
  /// (count, initial values...): for i from 0 below count (signed), the body at
  /// edge 0 gets i and the values, and yields the next values. The block at
  /// edge 1 gets the last. Undefined if count is poison.
  Fold,
  /// Ends a body, which has one Yield. Bodies nest, are entered only by their
  /// Generate or Fold, and may use any value that dominates it. They run in
  /// row-major order, and may hold any op. `imm` is the block that ends in the
  /// Generate or Fold.
  Yield,
};

constexpr bool isTerminator(Op op) { return op >= Op::Jump; }
constexpr bool isIntegerOp(Op op) { return op <= Op::Popcount; }
constexpr bool isFloatOp(Op op) { return op >= Op::FAdd && op <= Op::Bitcast; }
llvm::StringRef getName(Op op);

enum WrapFlags : uint8_t {
  /// Poison on signed overflow.
  NoSignedWrap = 1,
  /// Poison on unsigned overflow.
  NoUnsignedWrap = 2,
  /// With NoSignedWrap: overflow also breaks `Assumption::NoIndexOverflow`.
  InAffineExpr = 4,
};

/// Each lets the result stray from IEEE's, as the fastmath flag so named does.
enum FloatFlags : uint8_t {
  Reassoc = 1,
  Contract = 2,
  Reciprocal = 4,
  Approximate = 8,
};

enum MemoryFlags : uint8_t { OnStack = 1, Atomic = 2 };

enum FloatRelation : uint8_t {
  Less = 1,
  Equal = 2,
  Greater = 4,
  Unordered = 8
};

/// As in the C library. PowI raises a float to a signed integer.
enum class MathFunction : uint8_t {
  Acos,
  Acosh,
  Asin,
  Asinh,
  Atan,
  Atanh,
  Cbrt,
  Cos,
  Cosh,
  Erf,
  Erfc,
  Exp,
  Exp2,
  Expm1,
  Log,
  Log10,
  Log1p,
  Log2,
  Rsqrt,
  Sin,
  Sinh,
  Tan,
  Tanh,
  Atan2,
  Pow,
  PowI,
};

} // namespace lockstep::core

#endif // LOCKSTEP_ORACLE_CORE_OP_H
