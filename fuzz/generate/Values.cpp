// Finds or makes operands: constants, conditions, indices and conversions.

#include "fuzz/generate/Values.h"

#include "fuzz/generate/Shapes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using llvm::APFloat;
using llvm::APInt;

namespace lockstep::inline gen {

bool isNumber(Type type, Number kind) {
  if (isa<IntegerType, IndexType>(type))
    return kind != Number::Float;
  return kind != Number::Integer && isa<FloatType>(type);
}

unsigned widthOf(Type type) {
  return isa<IndexType>(type) ? 64 : type.getIntOrFloatBitWidth();
}

Type withElement(Type type, Type element) {
  if (isa<VectorType, RankedTensorType>(type))
    return cast<ShapedType>(type).clone(element);
  return element;
}

Type someType(ProgramBuilder &g, Number kind) {
  ArrayRef<Type> types = g.theme.types;
  size_t first = g.below(types.size());
  for (size_t i = 0; i < types.size(); ++i)
    if (Type type = types[(first + i) % types.size()]; isNumber(type, kind))
      return type;
  return nullptr;
}

Value constant(ProgramBuilder &g, TypedAttr value) {
  // Only the latest are searched, to keep the time linear.
  for (auto [attr, made] : ArrayRef(g.frame.constants).take_back(64))
    if (attr == value)
      return made;
  Value made = g.share([&] { return arith::ConstantOp::create(g, value); });
  g.frame.constants.emplace_back(value, made);
  return made;
}

static APInt wrapped(unsigned width, int64_t number) {
  return {width, uint64_t(number), /*isSigned=*/true, /*implicitTrunc=*/true};
}

static TypedAttr attrOf(Type type, int64_t number) {
  if (isNumber(type, Number::Integer))
    return IntegerAttr::get(type, wrapped(widthOf(type), number));
  if (auto shaped = dyn_cast<ShapedType>(type))
    return DenseElementsAttr::get(
        shaped, Attribute(attrOf(shaped.getElementType(), number)));
  return FloatAttr::get(type, double(number));
}

Value constant(ProgramBuilder &g, Type type, int64_t number) {
  return constant(g, attrOf(type, number));
}

Value indexConstant(ProgramBuilder &g, int64_t number) {
  return constant(g, g.getIndexAttr(number));
}

static APInt someInteger(ProgramBuilder &g, unsigned width) {
  switch (g.below(10)) {
  case 0:
    return APInt::getSignedMinValue(width) + uint64_t(g.chance(25));
  case 1:
    return APInt::getSignedMaxValue(width) - uint64_t(g.chance(25));
  case 2:
  case 3: {
    // The edges of a narrower type, or a power of two.
    unsigned bit = g.chance(60) ? g.oneOf({7, 8, 15, 16, 31, 32}) : g.below(64);
    APInt power = APInt::getOneBitSet(width, bit % width);
    return g.chance(50) ? power - 1 : g.chance(25) ? -power : power;
  }
  case 4:
  case 5:
    return wrapped(width, g.between(-8, 12));
  default:
    return wrapped(width, g.oneOf({0, 0, 1, 1, -1, -1, 2, 3, 4}));
  }
}

static TypedAttr someFloat(ProgramBuilder &g, FloatType type) {
  const llvm::fltSemantics &format = type.getFloatSemantics();
  bool negative = g.chance(35);
  switch (g.below(14)) {
  case 0:
    return FloatAttr::get(type, APFloat::getInf(format, negative));
  case 1:
    return FloatAttr::get(type, APFloat::getQNaN(format));
  case 2:
    return FloatAttr::get(type, g.chance(50)
                                    ? APFloat::getLargest(format, negative)
                                    : APFloat::getSmallest(format, negative));
  default:
    double size =
        g.oneOf({0., 0., 0.,  1.,  1.,  1.,  2., 2., .5,   .5,
                 3., 4., .25, .75, 1.5, 2.5, .1, 7., 255., 16777216.});
    return FloatAttr::get(type, negative ? -size : size);
  }
}

TypedAttr someAttr(ProgramBuilder &g, Type type) {
  if (isNumber(type, Number::Integer))
    return IntegerAttr::get(type, someInteger(g, widthOf(type)));
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped)
    return someFloat(g, cast<FloatType>(type));
  Type element = shaped.getElementType();
  if (g.chance(35))
    return DenseElementsAttr::get(shaped, Attribute(someAttr(g, element)));
  return distinctElements(g, shaped);
}

Value someConstant(ProgramBuilder &g, Type type) {
  return constant(g, someAttr(g, type));
}

Value someValue(ProgramBuilder &g, Type type) {
  if (!isNumber(type)) {
    auto shaped = cast<ShapedType>(type);
    return shapedValue(g, kindOf(type), shaped.getShape(),
                       shaped.getElementType());
  }
  Value found = g.pick(type);
  bool canAsk = g.frame.spareArguments > 0;
  if (found && (found.use_empty() || !canAsk || g.chance(80)))
    return found;
  if (canAsk)
    return g.addArgument(type).value;
  Value other = g.pick([](const Fact &fact) { return isNumber(fact.type); });
  if (!other || g.chance(g.theme.constants))
    return someConstant(g, type);
  return g.add(convert(g, other, type)).value;
}

Value valueLike(ProgramBuilder &g, const Fact &model) {
  if (isNumber(model.type))
    return someValue(g, model.type);
  return shapedValueOfType(g, cast<ShapedType>(model.type),
                           Shape(model.extents));
}

Value subject(ProgramBuilder &g, Number kind) {
  if (g.lanes != Lanes::Scalar) {
    Kind shape = g.lanes == Lanes::Vector ? Kind::Vector : Kind::Tensor;
    return g.pick([&](const Fact &fact) {
      return kindOf(fact.type) == shape &&
             cast<ShapedType>(fact.type).hasStaticShape() &&
             isNumber(getElementTypeOrSelf(fact.type), kind);
    });
  }
  Value found = g.pick([&](const Fact &fact) {
    // Left alone, comparisons would turn every chain into one of `i1`.
    return isNumber(fact.type, kind) &&
           (!fact.type.isInteger(1) || g.chance(25));
  });
  if (found && g.chance(92))
    return found;
  Type type = someType(g, kind);
  if (!type)
    return found;
  return g.chance(g.theme.constants / 2) ? someConstant(g, type)
                                         : someValue(g, type);
}

/// A constant at or next to an edge of what `first` is known to be.
static Value edgeOf(ProgramBuilder &g, Value first) {
  Fact *fact = g.find(first);
  if (!fact || !fact->range.isSmall())
    return nullptr;
  int64_t edge = g.chance(50) ? fact->range.low : fact->range.high;
  return constant(g, first.getType(), edge + g.between(-1, 1));
}

Value partner(ProgramBuilder &g, Value first) {
  Type type = first.getType();
  if (g.chance(g.theme.constants)) {
    Value edge = g.chance(50) ? edgeOf(g, first) : nullptr;
    return edge ? edge : someConstant(g, type);
  }
  Operation *producer = first.getDefiningOp();
  if (producer && producer->getNumOperands() && g.chance(20)) {
    Value cause = producer->getOperand(g.below(producer->getNumOperands()));
    if (cause.getType() == type)
      return cause;
  }
  // The same conversion of another number.
  if (isa_and_nonnull<CastOpInterface>(producer) && isNumber(type) &&
      producer->getNumOperands() == 1 && producer->getNumResults() == 1 &&
      isNumber(producer->getOperand(0).getType()) && g.chance(30)) {
    Value source = someValue(g, producer->getOperand(0).getType());
    Operation *twin = g.clone(*producer);
    twin->setOperand(0, source);
    return twin->getResult(0);
  }
  if (g.chance(5))
    return first;
  if (Value other = g.pick([&](const Fact &fact) {
        return fact.type == type && fact.value != first;
      }))
    return other;
  if (isNumber(type) && g.frame.spareArguments)
    return g.addArgument(type).value;
  return someConstant(g, type);
}

Fact &addPointwise(ProgramBuilder &g, Value result, Value operand) {
  return isNumber(result.getType()) ? g.add(result)
                                    : g.addLike(result, g.factOf(operand));
}

Value condition(ProgramBuilder &g) {
  Type i1 = g.getI1Type();
  if (g.chance(3))
    return constant(g, i1, g.below(2));
  Value found = g.pick(i1);
  if (found && (found.use_empty() || g.chance(45)))
    return found;
  Value lhs = g.pick([](const Fact &fact) {
    return isNumber(fact.type) && !fact.type.isInteger(1);
  });
  if (!lhs || g.chance(10))
    return someValue(g, i1);
  Value rhs = partner(g, lhs);
  if (isa<FloatType>(lhs.getType()))
    return g
        .add(arith::CmpFOp::create(g, arith::CmpFPredicate(g.between(1, 14)),
                                   lhs, rhs))
        .value;
  return g
      .add(
          arith::CmpIOp::create(g, arith::CmpIPredicate(g.below(10)), lhs, rhs))
      .value;
}

Value hopedArgument(ProgramBuilder &g, Type type, Range range) {
  if (!g.frame.spareHopes || !g.frame.spareArguments)
    return nullptr;
  --g.frame.spareHopes;
  Fact &fact = g.addArgument(type);
  fact.range = range;
  return fact.value;
}

/// `value + offset`, for a value that lies in `range`.
static Value shifted(ProgramBuilder &g, Value value, Range range,
                     int64_t offset) {
  if (offset == 0)
    return value;
  Fact &sum = g.add(
      arith::AddIOp::create(g, value, constant(g, value.getType(), offset)));
  sum.range = {range.low + offset, range.high + offset};
  return sum.value;
}

Value valueIn(ProgramBuilder &g, Type type, int64_t low, int64_t high) {
  // What is known to vary little, such as an induction variable, comes first.
  Value narrow = g.pick([&](const Fact &fact) {
    return fact.type == type && fact.range.isSmall() &&
           fact.range.high - fact.range.low <= high - low;
  });
  if (narrow && g.chance(80)) {
    Range range = g.find(narrow)->range;
    if (range.within(low, high) && g.chance(80))
      return narrow;
    return shifted(g, narrow, range,
                   g.between(low - range.low, high - range.high));
  }
  if (low < high && g.chance(30)) {
    if (low <= 1 && g.chance(g.theme.daring))
      if (Value hoped = hopedArgument(g, type, {low, high}))
        return hoped;
    Range range = {0, high - low};
    Value any = someValue(g, type);
    Value cut =
        llvm::isMask_64(range.high)
            ? Value(
                  arith::AndIOp::create(g, any, constant(g, type, range.high)))
            : arith::RemUIOp::create(g, any, constant(g, type, range.high + 1));
    g.add(cut).range = range;
    return shifted(g, cut, range, low);
  }
  return constant(g, type, g.chance(35) ? low : g.between(low, high));
}

Value indexIn(ProgramBuilder &g, int64_t low, int64_t high) {
  return valueIn(g, g.getIndexType(), low, high);
}

Value convert(ProgramBuilder &g, Value value, Type element) {
  Type from = getElementTypeOrSelf(value);
  if (from == element)
    return value;
  Type type = withElement(value.getType(), element);
  bool isSigned = g.chance(60);
  if (isa<IndexType>(from) || isa<IndexType>(element)) {
    if (isa<FloatType>(from) || isa<FloatType>(element))
      return convert(g, convert(g, value, g.getI32Type()), element);
    if (isSigned)
      return arith::IndexCastOp::create(g, type, value);
    return arith::IndexCastUIOp::create(g, type, value);
  }
  bool widens = widthOf(from) < widthOf(element);
  if (isa<IntegerType>(from)) {
    if (isa<FloatType>(element))
      return isSigned ? Value(arith::SIToFPOp::create(g, type, value))
                      : arith::UIToFPOp::create(g, type, value);
    if (!widens)
      return arith::TruncIOp::create(g, type, value);
    return isSigned ? Value(arith::ExtSIOp::create(g, type, value))
                    : arith::ExtUIOp::create(g, type, value);
  }
  if (isa<IntegerType>(element)) {
    // A conversion may be poison, and the bits of a NaN are unspecified.
    Value sign = arith::CmpFOp::create(g, arith::CmpFPredicate::OGT, value,
                                       constant(g, value.getType(), 1));
    return convert(g, sign, element);
  }
  if (widthOf(from) == widthOf(element))
    return convert(g, convert(g, value, g.getF32Type()), element);
  return widens ? Value(arith::ExtFOp::create(g, type, value))
                : arith::TruncFOp::create(g, type, value);
}

Value combine(ProgramBuilder &g, Value lhs, Value rhs) {
  unsigned choice = g.below(20);
  if (isa<FloatType>(getElementTypeOrSelf(lhs))) {
    if (choice < 3)
      return arith::MulFOp::create(g, lhs, rhs);
    if (choice < 5 && g.allows(19))
      return arith::MaximumFOp::create(g, lhs, rhs);
    if (choice < 7 && g.allows(19))
      return arith::MinimumFOp::create(g, lhs, rhs);
    return arith::AddFOp::create(g, lhs, rhs);
  }
  switch (choice) {
  case 0:
  case 1:
    return arith::MulIOp::create(g, lhs, rhs);
  case 2:
    return arith::MaxSIOp::create(g, lhs, rhs);
  case 3:
    return arith::MinSIOp::create(g, lhs, rhs);
  case 4:
    return g.chance(50) ? Value(arith::MaxUIOp::create(g, lhs, rhs))
                        : arith::MinUIOp::create(g, lhs, rhs);
  case 5:
    return g.chance(50) ? Value(arith::AndIOp::create(g, lhs, rhs))
                        : arith::OrIOp::create(g, lhs, rhs);
  case 6:
  case 7:
  case 8:
    return arith::XOrIOp::create(g, lhs, rhs);
  default:
    return arith::AddIOp::create(g, lhs, rhs);
  }
}

Value merge(ProgramBuilder &g, Value into, Value from) {
  Type type = into.getType();
  Kind kind = kindOf(type);
  if (type == from.getType() && (kind == Kind::Scalar || kind == Kind::Vector))
    return combine(g, into, from);
  Value element = convert(g, someElement(g, from), getElementTypeOrSelf(type));
  switch (kind) {
  case Kind::Scalar:
    return combine(g, into, element);
  case Kind::Vector:
    return combine(g, into, vector::BroadcastOp::create(g, type, element));
  case Kind::Tensor:
    return g
        .addLike(
            tensor::InsertOp::create(g, element, into, someIndices(g, into)),
            g.factOf(into))
        .value;
  case Kind::Buffer:
    storeElement(g, element, into);
    return into;
  }
  llvm_unreachable("unknown kind");
}

} // namespace lockstep::inline gen
