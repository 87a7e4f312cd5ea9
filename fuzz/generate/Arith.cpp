// Generates the `arith` and `ub` dialects.

#include "fuzz/generate/Dialects.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::arith;

namespace lockstep::inline gen {

Value divisorFor(ProgramBuilder &g, Value dividend) {
  Type type = dividend.getType();
  if (g.chance(g.theme.daring / 2 + (g.place.depth ? g.theme.hazards / 10 : 0)))
    if (Value any = g.pick(type))
      return any;
  Value known = g.pick([&](const Fact &fact) {
    return fact.type == type && (fact.range.low > 0 || fact.range.high < 0);
  });
  if (known && g.chance(60))
    return known;
  unsigned width = widthOf(getElementTypeOrSelf(type));
  if (width < 5)
    return constant(g, type, width == 1 ? 1 : g.oneOf({1, -1, 3, -3}));
  switch (g.below(10)) {
  case 0:
    return OrIOp::create(g, partner(g, dividend), constant(g, type, 1));
  case 1:
    return MaxSIOp::create(g, partner(g, dividend), constant(g, type, 1));
  case 2:
    return MinSIOp::create(g, partner(g, dividend),
                           constant(g, type, g.oneOf({-1, -2})));
  case 3:
    return constant(g, type, INT64_MIN >> (64 - std::min(width, 64U)));
  default:
    return constant(g, type, g.oneOf({1, -1, 2, 2, -2, 3, -3, 4, 5, 7, 8}));
  }
}

Value shiftFor(ProgramBuilder &g, Value shifted) {
  Type type = shifted.getType();
  int64_t width = widthOf(getElementTypeOrSelf(type));
  if (g.chance(g.theme.daring / 2))
    return partner(g, shifted);
  if (g.chance(35))
    return AndIOp::create(
        g, partner(g, shifted),
        constant(g, type, llvm::bit_floor(uint64_t(width)) - 1));
  return constant(
      g, type, g.oneOf<int64_t>({0, 1, 1, 2, 3, width / 2, width - 1}) % width);
}

void maybeFastMath(ProgramBuilder &g, Operation *op) {
  auto flagged = dyn_cast<ArithFastMathInterface>(op);
  if (!flagged || !g.allows(19) || !g.chance(g.theme.flags))
    return;
  using enum FastMathFlags;
  op->setAttr(
      flagged.getFastMathAttrName(),
      FastMathFlagsAttr::get(g.getContext(),
                             g.oneOf({nnan, ninf, nsz, nnan | nsz, contract,
                                      contract, reassoc, arcp, fast})));
}

/// With the theme's chance, lets an integer op promise that nothing is lost.
template <typename Op>
static void maybeFlags(ProgramBuilder &g, Op op) {
  if (!g.chance(g.theme.flags))
    return;
  using enum IntegerOverflowFlags;
  if constexpr (requires { op.setOverflowFlags(nsw); }) {
    if (g.allows(std::is_same_v<Op, TruncIOp> ? 22 : 19))
      op.setOverflowFlags(g.oneOf({nsw, nuw, nsw | nuw}));
  } else if constexpr (requires { op.setIsExact(true); }) {
    op.setIsExact(g.allows(22));
  }
}

template <typename Op,
          Value (*SecondOperand)(ProgramBuilder &, Value) = partner>
static bool integerOp(ProgramBuilder &g) {
  Value lhs = subject(g, Number::Integer);
  // In so few bits, the minimum is often divided by -1.
  if (!lhs ||
      (SecondOperand == divisorFor && widthOf(getElementTypeOrSelf(lhs)) < 5 &&
       !g.chance(g.theme.hazards / 2)))
    return false;
  Value first = lhs, rhs = SecondOperand(g, lhs);
  if (SecondOperand == partner && g.chance(25))
    std::swap(lhs, rhs);
  auto op = Op::create(g, lhs, rhs);
  maybeFlags(g, op);
  for (Value result : op->getResults())
    addPointwise(g, result, first);
  return true;
}

bool compareIntegers(ProgramBuilder &g) {
  Value lhs = subject(g, Number::Integer);
  if (!lhs)
    return false;
  auto predicate = CmpIPredicate(g.below(10));
  addPointwise(g, CmpIOp::create(g, predicate, lhs, partner(g, lhs)), lhs);
  return true;
}

static bool compareFloats(ProgramBuilder &g) {
  Value lhs = subject(g, Number::Float);
  if (!lhs)
    return false;
  auto op = CmpFOp::create(g, CmpFPredicate(g.below(16)), lhs, partner(g, lhs));
  maybeFastMath(g, op);
  addPointwise(g, op, lhs);
  return true;
}

static bool selectOp(ProgramBuilder &g) {
  Value chosen = subject(g, Number::Any);
  if (!chosen)
    return false;
  Value other = partner(g, chosen), test;
  if (g.lanes != Lanes::Scalar && g.chance(60))
    test = g.pick(withElement(chosen.getType(), g.getI1Type()));
  if (!test && isNumber(getElementTypeOrSelf(chosen), Number::Integer) &&
      g.chance(30))
    test = CmpIOp::create(g, CmpIPredicate(g.below(10)), chosen, other);
  if (!test && isNumber(getElementTypeOrSelf(chosen), Number::Float) &&
      g.chance(30))
    test = CmpFOp::create(g, CmpFPredicate(g.between(1, 14)), chosen, other);
  if (!test)
    test = condition(g);
  if (g.chance(30))
    std::swap(chosen, other);
  addPointwise(g, SelectOp::create(g, test, chosen, other), chosen);
  return true;
}

bool castIntegers(ProgramBuilder &g) {
  Value value = subject(g, Number::Integer);
  if (!value)
    return false;
  Type to = g.chance(60) ? someType(g, Number::Integer) : nullptr;
  if (!to || to == getElementTypeOrSelf(value))
    to = g.chance(15)
             ? Type(g.getIndexType())
             : g.getIntegerType(g.oneOf({1, 8, 8, 16, 16, 32, 32, 64}));
  Value result = convert(g, value, to);
  if (result == value)
    return false;
  if (auto truncation = result.getDefiningOp<TruncIOp>())
    maybeFlags(g, truncation);
  addPointwise(g, result, value);
  return true;
}

static bool castFloats(ProgramBuilder &g) {
  Value value = subject(g, Number::Any);
  if (!value)
    return false;
  Type from = getElementTypeOrSelf(value);
  bool isFloat = isa<FloatType>(from);
  Type to = isFloat || g.chance(20)
                ? g.oneOf<Type>({g.getF16Type(), g.getBF16Type(),
                                 g.getF32Type(), g.getF64Type()})
                : someType(g, Number::Float);
  if (!to || to == from)
    return false;
  Value result = convert(g, value, to);
  maybeFastMath(g, result.getDefiningOp());
  addPointwise(g, result, value);
  return true;
}

static bool floatToInteger(ProgramBuilder &g) {
  Value value = subject(g, Number::Float);
  if (!value)
    return false;
  Type type =
      withElement(value.getType(), g.getIntegerType(g.oneOf({8, 32, 32, 64})));
  addPointwise(g,
               g.chance(65) ? Value(FPToSIOp::create(g, type, value))
                            : FPToUIOp::create(g, type, value),
               value);
  return true;
}

static bool bitcast(ProgramBuilder &g) {
  Value value = subject(g, Number::Any);
  if (!value || isa<IndexType>(getElementTypeOrSelf(value)))
    return false;
  Type from = getElementTypeOrSelf(value), to;
  if (isa<FloatType>(from))
    to = g.getIntegerType(widthOf(from));
  else if (from.isInteger(16))
    to = g.oneOf<Type>({g.getF16Type(), g.getBF16Type()});
  else if (from.isInteger(32))
    to = g.getF32Type();
  else if (from.isInteger(64))
    to = g.getF64Type();
  else
    return false;
  addPointwise(g, BitcastOp::create(g, withElement(value.getType(), to), value),
               value);
  return true;
}

template <typename Op>
static bool floatOp(ProgramBuilder &g) {
  Value lhs = subject(g, Number::Float);
  if (!lhs)
    return false;
  Values operands = {lhs};
  if (!Op::template hasTrait<OpTrait::OneOperand>())
    operands.insert(operands.begin() + g.chance(75), partner(g, lhs));
  auto op = Op::create(g, lhs.getType(), operands);
  maybeFastMath(g, op);
  addPointwise(g, op, lhs);
  return true;
}

/// A constant that is not shared, and so may sit in a nested region.
static bool localConstant(ProgramBuilder &g) {
  return built(g, ConstantOp::create(g, someAttr(g, someType(g))));
}

/// The same computation as an earlier op's, or nearly.
static bool repeat(ProgramBuilder &g) {
  Value earlier = g.pick([](const Fact &fact) {
    Operation *op = fact.value.getDefiningOp();
    return op && op->getNumResults() == 1 && op->getNumRegions() == 0 &&
           op->getNumOperands() > 0 && !fact.root && isPure(op);
  });
  if (!earlier)
    return false;
  Operation *copy = g.clone(*earlier.getDefiningOp());
  if (copy->hasTrait<OpTrait::IsCommutative>() && g.chance(50))
    copy->setOperands({copy->getOperand(1), copy->getOperand(0)});
  if (auto flagged = dyn_cast<ArithIntegerOverflowFlagsInterface>(copy);
      flagged && g.chance(50))
    copy->setAttr(flagged.getIntegerOverflowAttrName(),
                  IntegerOverflowFlagsAttr::get(g.getContext(), {}));
  g.addLike(copy->getResult(0), g.factOf(earlier));
  return true;
}

/// Poison that is passed on but, on some inputs, not chosen.
static bool poison(ProgramBuilder &g) {
  if (!g.chance(g.theme.hazards))
    return false;
  Value other =
      g.has("vector") && g.chance(50) ? someVector(g) : subject(g, Number::Any);
  Value bad = ub::PoisonOp::create(g, other.getType());
  if (g.chance(isNumber(other.getType()) ? 20 : 70))
    return built(g, bad);
  Value test = condition(g);
  if (g.chance(50))
    std::swap(bad, other);
  return built(g, SelectOp::create(g, test, bad, other));
}

void addArithGenerators(Generators &generators) {
  generators.addDialects<ArithDialect, ub::UBDialect>();
  StringRef group;
  auto add = [&](StringRef name, unsigned weight,
                 bool (*build)(ProgramBuilder &), unsigned since = 16) {
    generators.addOp(group, {("arith." + name).str(), weight, build, since,
                             /*pointwise=*/true});
  };
  group = "arith.int";
  add("addi", 25, integerOp<AddIOp>);
  add("subi", 15, integerOp<SubIOp>);
  add("muli", 15, integerOp<MulIOp>);
  add("andi", 8, integerOp<AndIOp>);
  add("ori", 8, integerOp<OrIOp>);
  add("xori", 10, integerOp<XOrIOp>);
  add("minsi", 4, integerOp<MinSIOp>);
  add("maxsi", 4, integerOp<MaxSIOp>);
  add("minui", 4, integerOp<MinUIOp>);
  add("maxui", 4, integerOp<MaxUIOp>);
  add("divsi", 5, integerOp<DivSIOp, divisorFor>);
  add("divui", 5, integerOp<DivUIOp, divisorFor>);
  add("remsi", 5, integerOp<RemSIOp, divisorFor>);
  add("remui", 5, integerOp<RemUIOp, divisorFor>);
  add("ceildivsi", 4, integerOp<CeilDivSIOp, divisorFor>);
  add("ceildivui", 3, integerOp<CeilDivUIOp, divisorFor>);
  add("floordivsi", 4, integerOp<FloorDivSIOp, divisorFor>);
  add("shli", 6, integerOp<ShLIOp, shiftFor>);
  add("shrsi", 5, integerOp<ShRSIOp, shiftFor>);
  add("shrui", 5, integerOp<ShRUIOp, shiftFor>);
  add("mulsi_extended", 2, integerOp<MulSIExtendedOp>);
  add("mului_extended", 2, integerOp<MulUIExtendedOp>);
  add("addui_extended", 2, [](ProgramBuilder &g) {
    Value lhs = subject(g, Number::Integer);
    if (!lhs || isa<IndexType>(getElementTypeOrSelf(lhs)))
      return false;
    g.addAll(AddUIExtendedOp::create(g, lhs, partner(g, lhs)).getResults());
    return true;
  });
  add("cmpi", 12, compareIntegers);
  add("select", 10, selectOp);
  add("cast", 20, castIntegers);

  group = "arith.float";
  add("addf", 25, floatOp<AddFOp>);
  add("subf", 12, floatOp<SubFOp>);
  add("mulf", 20, floatOp<MulFOp>);
  add("divf", 8, floatOp<DivFOp>);
  add("remf", 3, floatOp<RemFOp>);
  add("negf", 8, floatOp<NegFOp>);
  add("maximumf", 5, floatOp<MaximumFOp>, 19);
  add("minimumf", 5, floatOp<MinimumFOp>, 19);
  add("maxnumf", 4, floatOp<MaxNumFOp>, 19);
  add("minnumf", 4, floatOp<MinNumFOp>, 19);
  add("cmpf", 8, compareFloats);
  add("select", 5, selectOp);
  add("castf", 12, castFloats);
  add("fptoi", 3, floatToInteger);
  add("bitcast", 2, bitcast);

  generators.addOp("arith.odd", {"arith.constant", 10, localConstant});
  generators.addOp("arith.odd", {"repeat", 20, repeat});
  generators.addOp("arith.odd", {"ub.poison", 4, poison, 19});
}

} // namespace lockstep::inline gen
