// The profile `mixed-dialects`: blocks in which many dialects take turns.

#include "fuzz/generate/Regions.h"
#include "fuzz/generate/Values.h"
#include "passes/harness/TensorFlow.h"
#include "passes/tensorflow/ir/TF.h"
#include "passes/tensorflow/ir/TFG.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace lockstep;

static Operation *createByName(ProgramBuilder &g, StringRef name,
                               ValueRange operands, TypeRange results = {}) {
  return g.OpBuilder::create(g.getLoc(), g.getStringAttr(name), operands,
                             results);
}

static Value wrap(ProgramBuilder &g, Value scalar) {
  return tensor::FromElementsOp::create(
      g, RankedTensorType::get({}, scalar.getType()), scalar);
}

static bool unwrap(ProgramBuilder &g, Value tensor) {
  g.add(tensor::ExtractOp::create(g, tensor, ValueRange()));
  return true;
}

/// MLIR calls scf.if and scf.for speculatable, although poison makes them
/// undefined. So a program that risks poison gets no event for them to pass.
static bool buildUnregistered(ProgramBuilder &g) {
  if (g.theme.flags || g.theme.daring || g.place.isUnordered ||
      !g.getContext()->allowsUnregisteredDialects())
    return false;
  SmallVector<Type, 1> results(g.below(2), someType(g));
  g.addAll(createByName(g, g.oneOf({"toy.step", "other.step"}),
                        someValue(g, someType(g)), results)
               ->getResults());
  return true;
}

static bool buildTensorFlow(ProgramBuilder &g) {
  Value lhs = wrap(g, someValue(g, g.getI32Type()));
  Value rhs = wrap(g, someValue(g, g.getI32Type()));
  return unwrap(g,
                createByName(g, g.oneOf({"tf.AddV2", "tf.Sub", "tf.Maximum"}),
                             {lhs, rhs}, lhs.getType())
                    ->getResult(0));
}

/// A graph region, in which a use may come before its definition.
static bool buildGraphRegion(ProgramBuilder &g) {
  Value input = wrap(g, someValue(g, g.getI32Type()));
  Value selector = wrap(g, condition(g));
  Type types[] = {input.getType(), g.getType<tf_type::ControlType>()};
  auto branch =
      tfg::IfRegionOp::create(g, TypeRange(types), ValueRange(selector));
  for (Region *region : branch.getRegions()) {
    Scope scope(g, &region->emplaceBlock());
    Operation *first = createByName(g, "tfg.Neg", input, types);
    Operation *second =
        arith::MulIOp::create(g, first->getResult(0), input).getOperation();
    tfg::YieldOp::create(g, second->getResults(), ValueRange());
    if (g.chance(50))
      second->moveBefore(first);
  }
  return unwrap(g, branch->getResult(0));
}

/// A function that ends in an op which only might be a terminator. It has no
/// meaning, so it is in order already: only a faulty pass changes it.
static void buildOddFunction(ProgramBuilder &g) {
  auto function =
      func::FuncOp::create(g, "odd", g.getFunctionType({g.getI32Type()}, {}));
  function.setPrivate();
  FunctionScope scope(g, function.addEntryBlock(), 0);
  createByName(g, "toy.enter", {});
  arith::AddIOp::create(g, function.getArgument(0), function.getArgument(0));
  createByName(g, "toy.leave", {});
}

void lockstep::addMixedDialectsProfile(Generators &generators) {
  generators.addDialects<tf::TFDialect, tfg::TFGDialect>();
  generators.addOp("mixed", {"unregistered op", 10, buildUnregistered});
  generators.addOp("mixed", {"tf arithmetic", 20, buildTensorFlow});
  generators.addOp("mixed", {"tfg graph region", 5, buildGraphRegion});
  generators.addProfile(
      {.name = "mixed-dialects",
       .description = "pure and impure ops of many dialects, interleaved",
       .groups = {{"arith.int", 30},
                  {"math.int", 10},
                  {"memref", 16},
                  {"scf", 8},
                  {"scf.for", 3},
                  {"cf", 4},
                  {"mixed", 12}},
       .types = {"i32", "i32", "i8", "i64"},
       .ops = 30,
       .build =
           [](ProgramBuilder &g) {
             if (g.chance(50))
               g.theme.flags = g.theme.daring = 0;
             buildEntry(g, "f", g.opsLeft());
             if (g.chance(5) && g.getContext()->allowsUnregisteredDialects())
               buildOddFunction(g);
           },
       .general = false});
}
