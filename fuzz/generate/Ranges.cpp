// Generates integers whose ranges can be inferred, and tests at their edges.

#include "fuzz/generate/Dialects.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::arith;

namespace lockstep::inline gen {

/// Narrows what a value can be, which range analyses then build on.
static bool clamp(ProgramBuilder &g) {
  Value value = subject(g, Number::Integer);
  if (!value || widthOf(getElementTypeOrSelf(value)) < 8)
    return false;
  Type type = value.getType();
  unsigned bits = std::min(g.oneOf({1U, 2U, 3U, 5U, 6U, 7U, 8U, 15U, 16U, 31U}),
                           widthOf(getElementTypeOrSelf(type)) - 1);
  int64_t most = (int64_t(1) << bits) - 1;
  Range range = {0, most};
  Value limit = constant(g, type, most), result;
  switch (g.below(5)) {
  case 0:
    result = MinUIOp::create(g, value, limit);
    break;
  case 1:
    result = RemSIOp::create(g, value, limit);
    range.low = -most;
    break;
  case 2:
    range.low = g.oneOf<int64_t>({0, 1, -1, ~most});
    result = MaxSIOp::create(g, MinSIOp::create(g, value, limit),
                             constant(g, type, range.low));
    break;
  default:
    result = AndIOp::create(g, value, limit);
  }
  addPointwise(g, result, value).range = range;
  return true;
}

/// Scales or offsets a value of known range, such as an induction variable.
static bool offset(ProgramBuilder &g) {
  Value value = g.pick([](const Fact &fact) {
    return fact.range.within(-16, 16) && isNumber(fact.type) &&
           widthOf(fact.type) >= 8;
  });
  if (!value || g.lanes != Lanes::Scalar)
    return false;
  auto [low, high] = g.factOf(value).range;
  int64_t by = g.between(-3, 4);
  Value amount = constant(g, value.getType(), by);
  if (g.chance(50))
    g.add(AddIOp::create(g, value, amount)).range = {low + by, high + by};
  else
    g.add(MulIOp::create(g, value, amount)).range = {
        std::min(low * by, high * by), std::max(low * by, high * by)};
  return true;
}

/// One of two constants, so that inputs reach both ends of its range.
static bool choiceOfTwo(ProgramBuilder &g) {
  Type type = someType(g, Number::Integer);
  if (!type || g.lanes != Lanes::Scalar)
    return false;
  Value test = g.frame.spareArguments ? g.addArgument(g.getI1Type()).value
                                      : condition(g);
  Value first = someConstant(g, type);
  return built(g, SelectOp::create(g, test, first, someConstant(g, type)));
}

using Sample = llvm::SmallDenseMap<Value, Attribute, 16>;

/// A number that `value` takes on some input, if arguments are as in `sample`.
/// It is a guess: nothing but the choice of a constant depends on it.
static Attribute evaluate(ProgramBuilder &g, Value value, Sample &sample) {
  Attribute number = sample.lookup(value);
  if (number || !isNumber(value.getType(), Number::Integer) ||
      matchPattern(value, m_Constant(&number)))
    return number;
  Operation *op = value.getDefiningOp();
  if (op && isa_and_nonnull<ArithDialect>(op->getDialect()) &&
      sample.size() < 16) {
    sample[value] = someAttr(g, value.getType());
    auto operands =
        llvm::map_to_vector<3>(op->getOperands(), [&](Value operand) {
          return evaluate(g, operand, sample);
        });
    // A folder may edit its op.
    OwningOpRef<Operation *> copy = op->clone();
    SmallVector<OpFoldResult, 2> results;
    if (succeeded(copy.get()->fold(operands, results)) && !results.empty()) {
      OpFoldResult result = results[cast<OpResult>(value).getResultNumber()];
      number = isa<Value>(result) ? evaluate(g, cast<Value>(result), sample)
                                  : cast<Attribute>(result);
    }
  }
  if (!isa_and_nonnull<IntegerAttr>(number))
    number = someAttr(g, value.getType());
  return sample[value] = number;
}

/// Compares a value with a number that it takes, which a range that is too
/// narrow would rule out.
static bool compareWithSample(ProgramBuilder &g) {
  Value value = subject(g, Number::Integer);
  if (!value || g.lanes != Lanes::Scalar)
    return false;
  Sample sample;
  auto number = dyn_cast_or_null<IntegerAttr>(evaluate(g, value, sample));
  if (!number)
    return false;
  auto predicate =
      g.chance(40) ? CmpIPredicate::eq : CmpIPredicate(g.below(10));
  return built(g, CmpIOp::create(g, predicate, value, constant(g, number)));
}

/// Makes the only use of an induction variable a step of `a * i + b`.
static bool scaleCounter(ProgramBuilder &g) {
  Value value = g.place.loop.counter;
  if (!value || !value.use_empty() || g.lanes != Lanes::Scalar)
    return false;
  for (unsigned count = g.between(1, 2); count; --count) {
    Value by = partner(g, value);
    value = g.chance(50) ? Value(AddIOp::create(g, value, by))
                         : MulIOp::create(g, value, by);
  }
  return built(g, value);
}

void addRangeGenerators(Generators &generators) {
  auto add = [&](StringRef group, StringRef name, unsigned weight,
                 bool (*build)(ProgramBuilder &)) {
    generators.addOp(group,
                     {name.str(), weight, build, 16, /*pointwise=*/true});
  };
  add("arith.int", "clamp", 8, clamp);
  add("arith.int", "offset", 8, offset);
  add("arith.int", "scaled counter", 4, scaleCounter);
  add("arith.range", "clamp", 20, clamp);
  add("arith.range", "choice of two", 15, choiceOfTwo);
  add("arith.range", "comparison with a sample", 15, compareWithSample);
  add("arith.range", "arith.cmpi", 6, compareIntegers);
  add("arith.range", "cast", 15, castIntegers);
}

} // namespace lockstep::inline gen
