// Builds a function of the core IR, in a notation that reads like a spec.

#ifndef LOCKSTEP_ORACLE_CORE_BUILDER_H
#define LOCKSTEP_ORACLE_CORE_BUILDER_H

#include "oracle/core/Program.h"
#include "oracle/core/Verdict.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <array>

namespace lockstep::core {

class Builder;

/// A value under construction. The operators wrap around, and compare as signed
/// integers; a plain number stands for a constant of the other operand's type.
struct Val {
  Builder *builder = nullptr;
  ValueId id = none;

  explicit operator bool() const { return builder; }
  Type type() const;
  /// The sign-extended value, if this is an integer constant that fits.
  std::optional<int64_t> asConstant() const;
  /// An integer constant of this value's type.
  Val like(int64_t number) const;
  Val isSignedMin() const;
};
using Vals = llvm::SmallVector<Val, 4>;
using ValRange = llvm::ArrayRef<Val>;

#define LOCKSTEP_OPERATOR(symbol)                                              \
  Val operator symbol(Val lhs, Val rhs);                                       \
  inline Val operator symbol(Val lhs, int64_t rhs) {                           \
    return lhs symbol lhs.like(rhs);                                           \
  }
LOCKSTEP_OPERATOR(+)
LOCKSTEP_OPERATOR(-)
LOCKSTEP_OPERATOR(*)
LOCKSTEP_OPERATOR(&)
LOCKSTEP_OPERATOR(|)
LOCKSTEP_OPERATOR(^)
LOCKSTEP_OPERATOR(==)
LOCKSTEP_OPERATOR(!=)
LOCKSTEP_OPERATOR(<)
LOCKSTEP_OPERATOR(<=)
LOCKSTEP_OPERATOR(>)
LOCKSTEP_OPERATOR(>=)
#undef LOCKSTEP_OPERATOR
Val operator-(Val value);
/// Of an i1.
Val operator!(Val value);
// Of i1 values. Unlike & and |, these ignore a poison `rhs` if `lhs` decides.
Val operator&&(Val lhs, Val rhs);
Val operator||(Val lhs, Val rhs);

/// A strided window on a buffer: the values of a `Port::Form::View`.
struct View {
  Val buffer;
  Val offset;
  Vals sizes;
  Vals strides;

  static View unpack(ValRange values);
  Vals pack() const;
  /// The cell that holds an element. Checks nothing.
  Val locate(ValRange indices) const;
};

/// Appends to one block at a time, and never returns to a block it has left.
/// Folds integer constants and trivial identities as it goes.
class Builder {
public:
  /// Starts `program.functions[function]`, which must be empty, at its entry.
  Builder(Program &program, unsigned function, llvm::ArrayRef<Type> arguments);
  Builder(const Builder &) = delete;

  Program &getProgram() { return program; }
  Function &getFunction() { return program.functions[function]; }
  Type indexType() const { return program.index; }
  /// An index in `Program::sites`, for the instructions that follow.
  uint32_t site = 0;

  // Constants.
  Val constant(Type type, int64_t bits);
  Val constant(Type type, const llvm::APInt &bits);
  Val floatConstant(Type type, double value);
  Val index(int64_t value) { return constant(program.index, value); }
  Val boolean(bool value) { return constant(Type::boolean(), value); }
  /// Of a scalar type.
  Val poison(Type type);
  Val literal(Datum array);

  // Any op; see Op.h.
  Val emit(Op op, Type result, ValRange operands, unsigned flags = 0,
           unsigned imm = 0);
  Vals emitMany(Op op, llvm::ArrayRef<Type> results, ValRange operands,
                unsigned imm = 0);
  void emitEffect(Op op, ValRange operands = {}, unsigned flags = 0,
                  unsigned imm = 0, const char *reason = nullptr);
  /// An op whose result has the type of its first operand.
  Val binary(Op op, Val lhs, Val rhs, unsigned flags = 0);

  // Integers. Division is total; `require` what the source language needs.
  Val sdiv(Val lhs, Val rhs) { return binary(Op::SDiv, lhs, rhs); }
  Val udiv(Val lhs, Val rhs) { return binary(Op::UDiv, lhs, rhs); }
  Val srem(Val lhs, Val rhs) { return binary(Op::SRem, lhs, rhs); }
  Val urem(Val lhs, Val rhs) { return binary(Op::URem, lhs, rhs); }
  Val floorDiv(Val lhs, Val rhs);
  Val ceilDiv(Val lhs, Val rhs);
  /// The remainder with the divisor's sign.
  Val floorMod(Val lhs, Val rhs);
  Val ult(Val lhs, Val rhs) {
    return emit(Op::Ult, Type::boolean(), {lhs, rhs});
  }
  Val ule(Val lhs, Val rhs) {
    return emit(Op::Ule, Type::boolean(), {lhs, rhs});
  }
  Val smin(Val lhs, Val rhs) { return select(lhs < rhs, lhs, rhs); }
  Val smax(Val lhs, Val rhs) { return select(lhs < rhs, rhs, lhs); }
  Val umin(Val lhs, Val rhs) { return select(ult(lhs, rhs), lhs, rhs); }
  Val umax(Val lhs, Val rhs) { return select(ult(lhs, rhs), rhs, lhs); }
  /// Extends or truncates, as the widths need.
  Val resize(Val value, Type type, bool isSigned);

  Val fcmp(unsigned relations, Val lhs, Val rhs) {
    return emit(Op::FCmp, Type::boolean(), {lhs, rhs}, 0, relations);
  }
  Val isNaN(Val value) { return fcmp(Unordered, value, value); }

  Val select(Val condition, Val ifTrue, Val ifFalse);
  Val poisonIf(Val condition, Val value);
  /// `usual`, or where `free` holds, either that or `other`.
  Val either(Val free, Val usual, Val other);

  // Undefined behaviour. A reason is a string literal that names the fault.
  void require(Val condition, const char *reason);
  void demand(Val value, const char *reason);
  /// Requires 0 <= index < size, of a size that is not negative.
  void requireInBounds(Val index, Val size);
  void requireInBounds(ValRange indices, ValRange sizes);
  void assume(Assumption assumption, Val condition);
  /// Ends the run as `unsupported` unless the condition holds.
  void giveUpUnless(Val condition, const char *reason);

  // Arrays.
  Val dim(Val array, unsigned dimension);
  Vals dims(Val array);
  /// Checks no bounds.
  Val extract(Val array, ValRange indices);
  Val insert(Val array, Val element, ValRange indices);
  Val generate(ValRange sizes, llvm::function_ref<Val(ValRange)> element);
  Vals generateMany(ValRange sizes,
                    llvm::function_ref<Vals(ValRange)> elements);
  /// `step` takes the counter and the values. This is a term to the prover,
  /// where `loop` is a loop: use it for the reductions inside one op.
  Vals fold(Val count, ValRange initial,
            llvm::function_ref<Vals(Val, ValRange)> step);
  /// Between an index and its place in row-major order.
  Val linearize(ValRange indices, ValRange sizes);
  Vals delinearize(Val position, ValRange sizes);
  Val product(ValRange factors);

  // Memory.
  /// Contiguous, row-major and uninitialised.
  View allocate(Type element, ValRange sizes, unsigned flags = 0);
  Vals rowMajorStrides(ValRange sizes);
  // These two require the indices to be in bounds.
  Val load(const View &view, Type element, ValRange indices,
           unsigned flags = 0);
  void store(const View &view, Val element, ValRange indices,
             unsigned flags = 0);
  /// The present contents, as an array.
  Val read(const View &view, Type element);
  /// The array must have the view's sizes.
  void write(const View &view, Val array);

  // Structured control flow.
  Vals ifElse(Val condition, llvm::function_ref<Vals()> thenBody,
              llvm::function_ref<Vals()> elseBody);
  void ifThen(Val condition, llvm::function_ref<void()> body);
  enum class Counting : uint8_t { Signed, Unsigned, Parallel };
  /// Runs `body` with lower, lower + step, ... below upper. The step must be
  /// positive. Undefined if a bound is poison or the counter overflows.
  Vals loop(Val lower, Val upper, Val step, ValRange initial,
            llvm::function_ref<Vals(Val, ValRange)> body,
            Counting counting = Counting::Signed);
  /// A nest of loops over every index below `sizes`, in row-major order.
  void forEach(ValRange sizes, llvm::function_ref<void(ValRange)> body);

  // Blocks. After a terminator, the next call must be `enter`.
  BlockId makeBlock(llvm::ArrayRef<Type> arguments = {});
  /// Makes `block` current, and returns its arguments.
  Vals enter(BlockId block);
  Vals getArguments(BlockId block);
  void jump(BlockId target, ValRange arguments = {});
  void branch(Val condition, BlockId ifTrue, ValRange trueArguments,
              BlockId ifFalse, ValRange falseArguments);
  void ret(ValRange results) { emitEffect(Op::Return, results); }

private:
  Span addOperands(ValRange operands);
  Span addValues(llvm::ArrayRef<Type> types, Value::Origin origin,
                 uint64_t data);
  Val simplify(Op op, Type result, ValRange operands, unsigned flags);
  Vals runBody(Op op, ValRange operands, llvm::ArrayRef<Type> arguments,
               llvm::function_ref<Vals(ValRange)> body);

  Program &program;
  unsigned function;
  BlockId current = 0;
  /// The sizes of the arrays that Generate made.
  llvm::DenseMap<ValueId, Span> knownSizes;
  /// A cache, by hash, that lets most equal constants share a value.
  std::array<ValueId, 64> recentConstants{};
};

llvm::SmallVector<Type, 8> getTypes(ValRange values);

inline Type Val::type() const { return builder->getFunction().getType(id); }

} // namespace lockstep::core

#endif // LOCKSTEP_ORACLE_CORE_BUILDER_H
