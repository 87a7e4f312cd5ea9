// Generates the `math` dialect.

#include "fuzz/generate/Dialects.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lockstep::inline gen {

/// An op whose `arity` operands and one result all have the same type.
static bool uniformOp(ProgramBuilder &g, StringRef name, Number kind,
                      unsigned arity) {
  Value first = subject(g, kind);
  if (!first || isa<IndexType>(getElementTypeOrSelf(first)))
    return false;
  OperationState state(g.getLoc(), name, first, first.getType());
  while (state.operands.size() < arity)
    state.operands.push_back(partner(g, first));
  Operation *op = g.OpBuilder::create(state);
  maybeFastMath(g, op);
  addPointwise(g, op->getResult(0), first);
  return true;
}

template <typename Op, Number Base>
static bool power(ProgramBuilder &g) {
  Value base = subject(g, Base);
  if (!base || isa<IndexType>(getElementTypeOrSelf(base)))
    return false;
  bool isFloat = Base == Number::Float;
  Type type = isFloat ? withElement(base.getType(),
                                    g.getIntegerType(g.oneOf({32, 32, 64, 8})))
                      : base.getType();
  // A negative power of the integer zero is undefined.
  int64_t least = isFloat || g.chance(g.theme.hazards / 4) ? -4 : 0;
  Value exponent =
      isNumber(type) && widthOf(type) >= 8 && g.chance(25)
          ? valueIn(g, type, least, 4)
          : constant(g, type,
                     g.between(least, widthOf(getElementTypeOrSelf(type)) > 1
                                          ? 5
                                          : 0));
  addPointwise(g, Op::create(g, base, exponent), base);
  return true;
}

template <typename Op>
static bool classify(ProgramBuilder &g) {
  Value value = subject(g, Number::Float);
  if (value)
    addPointwise(g, Op::create(g, value), value);
  return bool(value);
}

/// A sine and a cosine of one value, as one op or as two.
static bool sineAndCosine(ProgramBuilder &g) {
  Value value = subject(g, Number::Float);
  if (!value)
    return false;
  if (g.allows(22) && g.chance(30)) {
    g.addAll(math::SincosOp::create(g, value).getResults());
    return true;
  }
  maybeFastMath(g, g.add(math::SinOp::create(g, value)).value.getDefiningOp());
  if (g.chance(30))
    g.compute(g.lanes);
  maybeFastMath(g, g.add(math::CosOp::create(g, value)).value.getDefiningOp());
  return true;
}

void addMathGenerators(Generators &generators) {
  generators.addDialects<math::MathDialect>();
  auto add = [&](StringRef group, std::initializer_list<StringRef> names,
                 unsigned weight, unsigned arity = 1, unsigned since = 16) {
    Number kind = group == "math.int" ? Number::Integer : Number::Float;
    for (StringRef stem : names) {
      std::string name = ("math." + stem).str();
      auto build = [=](ProgramBuilder &g) {
        return uniformOp(g, name, kind, arity);
      };
      generators.addOp(group, {name, weight, build, since, true});
    }
  };
  add("math.int", {"absi", "ctlz", "cttz", "ctpop"}, 10);
  add("math", {"absf", "ceil", "floor", "round", "roundeven", "trunc", "sqrt"},
      10);
  add("math",
      {"rsqrt", "cbrt", "exp", "exp2", "expm1", "log", "log2", "log10", "log1p",
       "sin", "cos", "tan", "tanh", "atan", "erf"},
      4);
  add("math", {"sinh", "cosh", "asin", "acos", "asinh", "acosh", "atanh"}, 3, 1,
      19);
  add("math", {"erfc"}, 3, 1, 22);
  add("math", {"copysign", "powf"}, 12, 2);
  add("math", {"atan2"}, 4, 2);
  add("math", {"fma"}, 10, 3);
  add("math", {"clampf"}, 4, 3, 22);
  generators.addOp("math", {"math.sincos", 3, sineAndCosine, 16, true});
  generators.addOp("math", {"math.fpowi", 10,
                            power<math::FPowIOp, Number::Float>, 16, true});
  generators.addOp(
      "math.int",
      {"math.ipowi", 10, power<math::IPowIOp, Number::Integer>, 16, true});
  generators.addOp("math",
                   {"math.isnan", 2, classify<math::IsNaNOp>, 22, true});
  generators.addOp("math",
                   {"math.isinf", 2, classify<math::IsInfOp>, 22, true});
  generators.addOp("math",
                   {"math.isfinite", 2, classify<math::IsFiniteOp>, 22, true});
  generators.addOp("math",
                   {"math.isnormal", 2, classify<math::IsNormalOp>, 22, true});
}

} // namespace lockstep::inline gen
