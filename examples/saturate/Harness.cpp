// Tells Lockstep what the `sat` ops mean, and how to generate them.

#include "Register.h"
#include "Sat.h"

#include "fuzz/generate/Values.h"
#include "fuzz/toolkit/Toolkit.h"

using namespace lockstep;

namespace sat {

static Val widen(Lowering &b, mlir::Value value) {
  return b.resize(b.get(value), core::Type::integer(64), /*isSigned=*/true);
}

static Val saturate(Lowering &b, Val exact) {
  Val clamped =
      b.smax(b.smin(exact, exact.like(INT32_MAX)), exact.like(INT32_MIN));
  return b.resize(clamped, core::Type::integer(32), /*isSigned=*/true);
}

template <typename Op>
static bool generate(ProgramBuilder &g) {
  mlir::Value lhs = someValue(g, g.getI32Type());
  g.add(Op::create(g, lhs, partner(g, lhs)));
  return true;
}

void extend(Toolkit &toolkit) {
  registerDialect(toolkit.dialects);
  registerPasses();

  toolkit.semantics.add<AddOp>([](AddOp op, Lowering &b) {
    return saturate(b, widen(b, op.getLhs()) + widen(b, op.getRhs()));
  });
  toolkit.semantics.add<SubOp>([](SubOp op, Lowering &b) {
    return saturate(b, widen(b, op.getLhs()) - widen(b, op.getRhs()));
  });

  Generators &generators = toolkit.generators;
  generators.addDialects<SatDialect>();
  generators.addOp("sat", {"sat.add", 10, generate<AddOp>});
  generators.addOp("sat", {"sat.sub", 10, generate<SubOp>});
  generators.addProfile({"sat",
                         "saturating arithmetic in loops",
                         {{"sat", 30}, {"arith.int", 10}, {"scf.for", 5}}});
  generators.fit("sat-simplify", {"sat"});
}

} // namespace sat
