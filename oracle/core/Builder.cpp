// The builder's instructions, blocks and scalar notation.

#include "oracle/core/Builder.h"

#include "oracle/core/Evaluate.h"

#include "llvm/ADT/STLExtras.h"

using llvm::APInt;
using llvm::ArrayRef;

namespace lockstep::core {

std::optional<int64_t> Val::asConstant() const {
  const Function &function = builder->getFunction();
  const Value &value = function.values[id];
  if (value.origin != Value::Origin::Constant || !value.type.isInt())
    return std::nullopt;
  if (value.type.isWide())
    return function.getConstant(id).trySExtValue();
  return llvm::SignExtend64(value.data, value.type.width);
}

Val Val::like(int64_t number) const {
  return builder->constant(type(), number);
}

Val Val::isSignedMin() const {
  return *this ==
         builder->constant(type(), APInt::getSignedMinValue(type().width));
}

static Val compare(Op op, Val lhs, Val rhs) {
  return lhs.builder->emit(op, Type::boolean(), {lhs, rhs});
}

Val operator+(Val lhs, Val rhs) {
  return lhs.builder->binary(Op::Add, lhs, rhs);
}
Val operator-(Val lhs, Val rhs) {
  return lhs.builder->binary(Op::Sub, lhs, rhs);
}
Val operator*(Val lhs, Val rhs) {
  return lhs.builder->binary(Op::Mul, lhs, rhs);
}
Val operator&(Val lhs, Val rhs) {
  return lhs.builder->binary(Op::And, lhs, rhs);
}
Val operator|(Val lhs, Val rhs) {
  return lhs.builder->binary(Op::Or, lhs, rhs);
}
Val operator^(Val lhs, Val rhs) {
  return lhs.builder->binary(Op::Xor, lhs, rhs);
}
Val operator==(Val lhs, Val rhs) { return compare(Op::Eq, lhs, rhs); }
Val operator!=(Val lhs, Val rhs) { return compare(Op::Ne, lhs, rhs); }
Val operator<(Val lhs, Val rhs) { return compare(Op::Slt, lhs, rhs); }
Val operator<=(Val lhs, Val rhs) { return compare(Op::Sle, lhs, rhs); }
Val operator>(Val lhs, Val rhs) { return rhs < lhs; }
Val operator>=(Val lhs, Val rhs) { return rhs <= lhs; }
Val operator-(Val value) { return value.like(0) - value; }
Val operator!(Val value) { return value ^ 1; }
Val operator&&(Val lhs, Val rhs) {
  return lhs.builder->select(lhs, rhs, lhs.like(0));
}
Val operator||(Val lhs, Val rhs) {
  return lhs.builder->select(lhs, lhs.like(1), rhs);
}

llvm::SmallVector<Type, 8> getTypes(ValRange values) {
  llvm::SmallVector<Type, 8> types;
  for (Val value : values)
    types.push_back(value.type());
  return types;
}

Builder::Builder(Program &program, unsigned function, ArrayRef<Type> arguments)
    : program(program), function(function) {
  makeBlock(arguments);
}

Span Builder::addOperands(ValRange operands) {
  std::vector<ValueId> &table = getFunction().operands;
  Span span{static_cast<uint32_t>(table.size()),
            static_cast<uint32_t>(operands.size())};
  for (Val operand : operands)
    table.push_back(operand.id);
  return span;
}

Span Builder::addValues(ArrayRef<Type> types, Value::Origin origin,
                        uint64_t data) {
  std::vector<Value> &table = getFunction().values;
  Span span{static_cast<uint32_t>(table.size()),
            static_cast<uint32_t>(types.size())};
  for (Type type : types)
    table.push_back({type, origin, data});
  return span;
}

static Vals getValues(Builder *builder, Span span) {
  Vals values;
  for (uint32_t i = 0; i < span.count; ++i)
    values.push_back({builder, span.first + i});
  return values;
}

Val Builder::constant(Type type, int64_t number) {
  if (type.isWide())
    return constant(type, APInt(type.width, number, /*isSigned=*/true));
  uint64_t bits = number & llvm::maskTrailingOnes<uint64_t>(type.width);
  const std::vector<Value> &values = getFunction().values;
  ValueId &recent =
      recentConstants[(bits * 64 + bits + type.width) * 0x9e3779b97f4a7c15 >>
                      58];
  if (recent >= values.size() || values[recent].data != bits ||
      values[recent].type != type ||
      values[recent].origin != Value::Origin::Constant)
    recent = addValues(type, Value::Origin::Constant, bits).first;
  return {this, recent};
}

Val Builder::constant(Type type, const APInt &bits) {
  if (!type.isWide())
    return constant(type, bits.getZExtValue());
  std::vector<APInt> &table = getFunction().wideConstants;
  table.push_back(bits);
  return {this,
          addValues(type, Value::Origin::Constant, table.size() - 1).first};
}

Val Builder::floatConstant(Type type, double value) {
  return constant(type, fromDouble(type, value));
}

Val Builder::poison(Type type) {
  return {this, addValues(type, Value::Origin::Poison, 0).first};
}

Val Builder::literal(Datum array) {
  Type type = array.element.array(array.sizes.size());
  program.literals.push_back(std::move(array));
  return emit(Op::Literal, type, {}, 0, program.literals.size() - 1);
}

/// Every identity here keeps poison as it was: x * 0 is not among them.
Val Builder::simplify(Op op, Type result, ValRange operands, unsigned flags) {
  Val lhs = operands.front(), rhs = operands.back();
  std::optional<int64_t> left = lhs.asConstant(), right = rhs.asConstant();
  if (left && right) {
    const Function &owner = getFunction();
    std::optional<APInt> bits =
        evaluate(op, flags, 0, lhs.type(), result,
                 {owner.getConstant(lhs.id), owner.getConstant(rhs.id)});
    return bits ? constant(result, *bits) : Val();
  }
  if (op == Op::Sub && right == 0)
    return lhs;
  if ((op == Op::SDiv || op == Op::UDiv) && right == 1)
    return lhs;
  std::optional<int64_t> neutral;
  if (op == Op::Add || op == Op::Or || op == Op::Xor)
    neutral = 0;
  else if (op == Op::Mul)
    neutral = 1;
  else if (op == Op::And)
    neutral = -1;
  else
    return {};
  return right == neutral ? lhs : left == neutral ? rhs : Val();
}

void Builder::emitEffect(Op op, ValRange operands, unsigned flags, unsigned imm,
                         const char *reason) {
  Function &owner = getFunction();
  owner.insts.push_back({op, static_cast<uint8_t>(flags), imm,
                         addOperands(operands), Span(), site, reason});
  ++owner.blocks[current].insts.count;
}

Val Builder::emit(Op op, Type result, ValRange operands, unsigned flags,
                  unsigned imm) {
  if (isIntegerOp(op))
    if (Val simpler = simplify(op, result, operands, flags))
      return simpler;
  Span value =
      addValues(result, Value::Origin::Result, getFunction().insts.size());
  emitEffect(op, operands, flags, imm);
  getFunction().insts.back().results = value;
  return {this, value.first};
}

Vals Builder::emitMany(Op op, ArrayRef<Type> results, ValRange operands,
                       unsigned imm) {
  Span values =
      addValues(results, Value::Origin::Result, getFunction().insts.size());
  emitEffect(op, operands, 0, imm);
  getFunction().insts.back().results = values;
  return getValues(this, values);
}

Val Builder::binary(Op op, Val lhs, Val rhs, unsigned flags) {
  return emit(op, lhs.type(), {lhs, rhs}, flags);
}

/// Whether truncating division leaves a remainder, and rounded up (or down).
static Val wasRounded(Builder &b, Val lhs, Val rhs, bool up) {
  Val remainder = b.srem(lhs, rhs);
  if (rhs.asConstant() > 0)
    return up ? remainder < 0 : remainder > 0;
  Val signs = remainder ^ rhs;
  return (remainder != 0) & (up ? signs < 0 : signs >= 0);
}

Val Builder::floorDiv(Val lhs, Val rhs) {
  Val quotient = sdiv(lhs, rhs);
  return quotient -
         resize(wasRounded(*this, lhs, rhs, true), lhs.type(), false);
}

Val Builder::ceilDiv(Val lhs, Val rhs) {
  Val quotient = sdiv(lhs, rhs);
  return quotient +
         resize(wasRounded(*this, lhs, rhs, false), lhs.type(), false);
}

Val Builder::floorMod(Val lhs, Val rhs) {
  Val remainder = srem(lhs, rhs);
  Val wraps =
      rhs.asConstant() > 0 ? remainder < 0 : wasRounded(*this, lhs, rhs, true);
  return select(wraps, remainder + rhs, remainder);
}

Val Builder::resize(Val value, Type type, bool isSigned) {
  unsigned width = value.type().width;
  if (width == type.width)
    return value;
  return emit(width > type.width ? Op::Trunc
              : isSigned         ? Op::SExt
                                 : Op::ZExt,
              type, value);
}

Val Builder::select(Val condition, Val ifTrue, Val ifFalse) {
  if (std::optional<int64_t> known = condition.asConstant())
    return *known ? ifTrue : ifFalse;
  return emit(Op::Select, ifTrue.type(), {condition, ifTrue, ifFalse});
}

Val Builder::poisonIf(Val condition, Val value) {
  if (condition.asConstant() == 0)
    return value;
  return emit(Op::PoisonIf, value.type(), {condition, value});
}

Val Builder::either(Val free, Val usual, Val other) {
  return select(emit(Op::Choose, Type::boolean(), free), other, usual);
}

void Builder::require(Val condition, const char *reason) {
  if (condition.asConstant() != -1)
    emitEffect(Op::Require, condition, 0, 0, reason);
}

void Builder::demand(Val value, const char *reason) {
  if (!value.asConstant())
    emitEffect(Op::Demand, value, 0, 0, reason);
}

void Builder::assume(Assumption assumption, Val condition) {
  if (condition.asConstant() != -1)
    emitEffect(Op::Assume, condition, 0, assumption);
}

void Builder::giveUpUnless(Val condition, const char *reason) {
  if (condition.asConstant() == -1)
    return;
  BlockId stop = makeBlock(), next = makeBlock();
  branch(condition, next, {}, stop, {});
  enter(stop);
  emitEffect(Op::GiveUp, {}, 0, 0, reason);
  enter(next);
}

BlockId Builder::makeBlock(ArrayRef<Type> arguments) {
  std::vector<Block> &blocks = getFunction().blocks;
  BlockId id = blocks.size();
  blocks.push_back(
      {addValues(arguments, Value::Origin::Argument, id), Span(), {}, site});
  return id;
}

Vals Builder::getArguments(BlockId block) {
  return getValues(this, getFunction().blocks[block].arguments);
}

Vals Builder::enter(BlockId block) {
  current = block;
  getFunction().blocks[block].insts.first = getFunction().insts.size();
  return getArguments(block);
}

void Builder::jump(BlockId target, ValRange arguments) {
  emitEffect(Op::Jump);
  getFunction().blocks[current].edges[0] = {target, addOperands(arguments)};
}

void Builder::branch(Val condition, BlockId ifTrue, ValRange trueArguments,
                     BlockId ifFalse, ValRange falseArguments) {
  emitEffect(Op::Branch, condition);
  Block &block = getFunction().blocks[current];
  block.edges[0] = {ifTrue, addOperands(trueArguments)};
  block.edges[1] = {ifFalse, addOperands(falseArguments)};
}

} // namespace lockstep::core
