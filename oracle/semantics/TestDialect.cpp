// The ops of MLIR's own `test` dialect that its tests of passes lean on. The
// library lacks that dialect, so they come by name, from an outside mlir-opt.

#include "oracle/semantics/Dialects.h"
#include "oracle/semantics/Semantics.h"

#include "mlir/IR/BuiltinAttributes.h"

using namespace mlir;

namespace lockstep {

using Effect = core::External::Effect;

/// `meaning` gives nothing for an op that is not of the expected form. Where no
/// program knows the dialect, a name in it promises nothing.
template <typename F>
static void addTestOp(Semantics &semantics, StringRef name, F meaning) {
  semantics.add(name, Semantics::Style::Plain, [=](Operation *op, Lowering &b) {
    std::optional<Vals> results;
    if (b.isRegistered(op))
      results = meaning(op, b);
    return results ? *results : b.uninterpreted(op);
  });
}

static Attribute getProperty(Operation *op, StringRef name) {
  if (auto properties =
          dyn_cast_if_present<DictionaryAttr>(op->getPropertiesAsAttribute()))
    if (Attribute found = properties.get(name))
      return found;
  return op->getDiscardableAttr(name);
}

namespace {

/// The signed and the unsigned range that an op states for its one result.
class Bounds {
public:
  Bounds(Operation *op, Lowering &b) : b(b) {
    core::Type type = b.resultType(op);
    auto read = [&](std::initializer_list<StringRef> names,
                    const APInt &fallback) {
      for (StringRef name : names)
        if (auto given =
                dyn_cast_if_present<IntegerAttr>(getProperty(op, name)))
          return b.constant(type, given.getValue().sextOrTrunc(type.width));
      return b.constant(type, fallback);
    };
    umin = read({"umin"}, APInt::getMinValue(type.width));
    umax = read({"umax"}, APInt::getMaxValue(type.width));
    smin = read({"smin", "min"}, APInt::getSignedMinValue(type.width));
    smax = read({"smax", "max"}, APInt::getSignedMaxValue(type.width));
  }

  /// Poison if it is outside either range.
  Val check(Val value) const {
    return b.poisonIf(
        !(contains(umin, umax, value) & contains(smin, smax, value)), value);
  }
  /// Leaves a value that is inside both ranges as it is.
  Val confine(Val value) const {
    auto wrap = [&](Val least, Val most, Val any) {
      return b.select(contains(least, most, any), any,
                      least + b.urem(any, most - least + 1));
    };
    return check(wrap(smin, smax, wrap(umin, umax, value)));
  }

private:
  Val contains(Val least, Val most, Val value) const {
    return b.ule(value - least, most - least);
  }

  Lowering &b;
  Val umin, umax, smin, smax;
};

} // namespace

static bool givesIntegers(Operation *op, Lowering &b, unsigned operands) {
  if (op->getNumOperands() != operands || op->getNumResults() != 1 ||
      op->getNumRegions())
    return false;
  Type type = op->getResult(0).getType();
  return (isa<VectorType>(type) ? getElementTypeOrSelf(type) : type)
             .isIntOrIndex() &&
         !b.getPort(type).opaque &&
         (!operands || op->getOperand(0).getType() == type);
}

static Vals mapLanes(Lowering &b, Val value, function_ref<Val(Val)> map) {
  if (!value.type().isArray())
    return {map(value)};
  return {b.generate(b.dims(value),
                     [&](ValRange at) { return map(b.extract(value, at)); })};
}

static std::optional<Vals> withBounds(Operation *op, Lowering &b) {
  if (!givesIntegers(op, b, 0))
    return std::nullopt;
  Bounds bounds(op, b);
  return mapLanes(b, b.uninterpreted(op, Effect::Pure)[0],
                  [&](Val any) { return bounds.confine(any); });
}

/// A pass writes the range that it inferred on this op, so that is checked.
static std::optional<Vals> reflectBounds(Operation *op, Lowering &b) {
  if (!givesIntegers(op, b, 1))
    return std::nullopt;
  Bounds bounds(op, b);
  return mapLanes(b, b.get(op->getOperand(0)),
                  [&](Val value) { return bounds.check(value); });
}

static std::optional<Vals> increment(Operation *op, Lowering &b) {
  if (!givesIntegers(op, b, 1))
    return std::nullopt;
  return mapLanes(b, b.get(op->getOperand(0)),
                  [](Val value) { return value + 1; });
}

static std::optional<Vals> constant(Operation *op, Lowering &b) {
  auto value = dyn_cast_if_present<TypedAttr>(getProperty(op, "value"));
  if (value && op->getResultTypes() == TypeRange(value.getType()))
    if (std::optional<Val> known = b.getConstant(value))
      return Vals{*known};
  return std::nullopt;
}

static std::optional<Vals> branch(Operation *op, Lowering &b) {
  if (op->getNumSuccessors() != 1 || op != &op->getBlock()->back() ||
      !llvm::equal(op->getOperandTypes(),
                   op->getSuccessor(0)->getArgumentTypes()))
    return std::nullopt;
  b.jump(b.getBlock(op->getSuccessor(0)), b.getAll(op->getOperands()));
  return Vals();
}

/// Runs either of the first two regions, and then the third.
static std::optional<Vals> regionIf(Operation *op, Lowering &b) {
  MutableArrayRef<Region> regions = op->getRegions();
  if (regions.size() != 3 || !llvm::all_of(regions, [](Region &region) {
        return region.hasOneBlock() && !region.front().empty();
      }))
    return std::nullopt;
  auto links = [&](TypeRange in, Region &region, TypeRange out) {
    return llvm::equal(in, region.getArgumentTypes()) &&
           llvm::equal(out, region.front().back().getOperandTypes());
  };
  TypeRange joined(regions[2].getArguments());
  if (!links(op->getOperandTypes(), regions[0], joined) ||
      !links(op->getOperandTypes(), regions[1], joined) ||
      !links(joined, regions[2], op->getResultTypes()))
    return std::nullopt;

  auto run = [&](Region &region, ValRange arguments) {
    b.bind(region.getArguments(), arguments);
    for (Operation &inner : llvm::drop_end(region.front()))
      b.lower(&inner);
    return b.getAll(region.front().back().getOperands());
  };
  Vals operands = b.getAll(op->getOperands());
  return run(regions[2],
             b.ifElse(
                 b.either(b.boolean(true), b.boolean(true), b.boolean(false)),
                 [&] { return run(regions[0], operands); },
                 [&] { return run(regions[1], operands); }));
}

static auto withEffect(Effect effect) {
  return
      [=](Operation *op, Lowering &b) { return b.uninterpreted(op, effect); };
}

void addTestDialectSemantics(Semantics &semantics) {
  addTestOp(semantics, "test.with_bounds", withBounds);
  addTestOp(semantics, "test.value_with_bounds", withBounds);
  addTestOp(semantics, "test.reflect_bounds", reflectBounds);
  addTestOp(semantics, "test.increment", increment);
  addTestOp(semantics, "test.constant", constant);
  addTestOp(semantics, "test.br", branch);
  addTestOp(semantics, "test.region_if", regionIf);
  addTestOp(semantics, "test.op_with_memread", withEffect(Effect::Reads));
  addTestOp(semantics, "test.always_speculatable_op", withEffect(Effect::Pure));
  addTestOp(semantics, "test.conditionally_speculatable_op",
            withEffect(Effect::Pure));
}

} // namespace lockstep
