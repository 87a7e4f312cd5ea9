// Generates the `index` dialect.

#include "fuzz/generate/Dialects.h"

#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"

using namespace mlir;
using namespace mlir::index;

namespace lockstep::inline gen {

static Value someIndex(ProgramBuilder &g) {
  if (g.chance(g.theme.constants / 2))
    return ConstantOp::create(g,
                              cast<IntegerAttr>(someAttr(g, g.getIndexType())));
  return someValue(g, g.getIndexType());
}

template <typename Op,
          Value (*SecondOperand)(ProgramBuilder &, Value) = partner>
static bool binary(ProgramBuilder &g) {
  Value lhs = someIndex(g);
  return built(g, Op::create(g, lhs, SecondOperand(g, lhs)));
}

static bool compare(ProgramBuilder &g) {
  Value lhs = someIndex(g);
  auto predicate = IndexCmpPredicate(g.below(10));
  return built(g, CmpOp::create(g, predicate, lhs, partner(g, lhs)));
}

template <typename Op>
static bool castOp(ProgramBuilder &g) {
  Value value = subject(g, Number::Integer);
  if (!value)
    return false;
  Type to = isa<IndexType>(value.getType())
                ? Type(g.getIntegerType(g.oneOf({1, 8, 32, 64})))
                : g.getIndexType();
  return built(g, Op::create(g, to, value));
}

void addIndexGenerators(Generators &generators) {
  generators.addDialects<IndexDialect>();
  auto add = [&](StringRef name, bool (*build)(ProgramBuilder &),
                 unsigned weight = 10) {
    generators.addOp("index", {("index." + name).str(), weight, build});
  };
  add("add", binary<AddOp>, 20);
  add("sub", binary<SubOp>, 20);
  add("mul", binary<MulOp>, 20);
  add("and", binary<AndOp>);
  add("or", binary<OrOp>);
  add("xor", binary<XOrOp>);
  add("maxs", binary<MaxSOp>);
  add("maxu", binary<MaxUOp>);
  add("mins", binary<MinSOp>);
  add("minu", binary<MinUOp>);
  add("divs", binary<DivSOp, divisorFor>);
  add("divu", binary<DivUOp, divisorFor>);
  add("rems", binary<RemSOp, divisorFor>);
  add("remu", binary<RemUOp, divisorFor>);
  add("ceildivs", binary<CeilDivSOp, divisorFor>);
  add("ceildivu", binary<CeilDivUOp, divisorFor>);
  add("floordivs", binary<FloorDivSOp, divisorFor>);
  add("shl", binary<ShlOp, shiftFor>);
  add("shrs", binary<ShrSOp, shiftFor>);
  add("shru", binary<ShrUOp, shiftFor>);
  add("cmp", compare, 25);
  add("casts", castOp<CastSOp>);
  add("castu", castOp<CastUOp>);
  add(
      "sizeof", [](ProgramBuilder &g) { return built(g, SizeOfOp::create(g)); },
      2);
  add(
      "bool.constant",
      [](ProgramBuilder &g) {
        return built(g, BoolConstantOp::create(g, g.chance(50)));
      },
      2);
}

} // namespace lockstep::inline gen
