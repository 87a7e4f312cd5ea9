// The profile `rank-0-linalg`: linalg.generic with inputs of every kind.

#include "fuzz/generate/Regions.h"
#include "fuzz/generate/Shapes.h"
#include "fuzz/generate/Values.h"
#include "passes/harness/TensorFlow.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace lockstep;

static Value wrap(ProgramBuilder &g, Type element) {
  return tensor::FromElementsOp::create(g, RankedTensorType::get({}, element),
                                        someValue(g, element));
}

static Value someRankZero(ProgramBuilder &g, Kind kind, Type element) {
  unsigned choice = g.below(10);
  if (kind == Kind::Buffer || choice < 5)
    return shapedValue(g, kind, {}, element);
  if (choice < 8 || !element.isInteger())
    return wrap(g, element);
  return arith::IndexCastOp::create(g, RankedTensorType::get({}, element),
                                    shapedValue(g, kind, {}, g.getIndexType()));
}

static void buildPayload(ProgramBuilder &g, linalg::GenericOp op) {
  Block &block = op.getRegion().emplaceBlock();
  Scope scope(g, &block);
  for (Value operand : op.getOperands())
    g.add(block.addArgument(getElementTypeOrSelf(operand), g.getLoc()));
  for (unsigned count = g.below(3); count; --count)
    g.compute();
  SmallVector<Value> yielded;
  for (Value output : op.getOutputs()) {
    Value sum = someValue(g, getElementTypeOrSelf(output));
    for (Value argument : block.getArguments().take_front(op.getNumDpsInputs()))
      if (argument.use_empty() && argument != sum)
        sum = merge(g, sum, argument);
    yielded.push_back(sum);
  }
  linalg::YieldOp::create(g, yielded);
}

static bool buildGeneric(ProgramBuilder &g) {
  if (g.place.isUnordered)
    return false;
  Kind kind = g.chance(8) ? Kind::Buffer : Kind::Tensor;
  bool hasOutput = g.chance(96);
  Shape extents;
  for (unsigned rank = hasOutput ? g.oneOf({0, 1, 1, 1, 2}) : 0; rank; --rank)
    extents.push_back(g.between(1, 3));
  AffineMap whole = g.getMultiDimIdentityMap(extents.size());
  AffineMap none = AffineMap::get(extents.size(), 0, g.getContext());

  SmallVector<Value> inputs, outputs;
  SmallVector<AffineMap> maps;
  for (unsigned count = g.between(1, 3); count; --count) {
    Type element = someType(g);
    unsigned choice = inputs.empty() && !hasOutput ? 0 : g.below(10);
    inputs.push_back(choice < 6   ? someRankZero(g, kind, element)
                     : choice < 7 ? someValue(g, element)
                                  : shapedValue(g, kind, extents, element));
    maps.push_back(choice < 7 ? none : whole);
  }
  if (hasOutput) {
    outputs.push_back(
        shapedValue(g, kind, extents, someType(g), Access::Write));
    maps.push_back(whole);
  }

  bool isDocumented = g.chance(20);
  auto op = linalg::GenericOp::create(
      g, kind == Kind::Tensor ? TypeRange(ValueRange(outputs)) : TypeRange(),
      inputs, outputs, maps,
      SmallVector(extents.size(), utils::IteratorType::parallel),
      isDocumented ? "doc" : "", isDocumented ? "call" : "");
  buildPayload(g, op);
  for (Value result : op.getResults())
    g.add(result).extents = extents;
  if (kind == Kind::Buffer && hasOutput)
    noteAccess(g, outputs.front(), Access::Write);
  return true;
}

void lockstep::addRankZeroLinalgProfile(Generators &generators) {
  generators.addDialects<linalg::LinalgDialect, tensor::TensorDialect>();
  generators.addOp("linalg.rank-0",
                   {"linalg.generic with rank-0 inputs", 10, buildGeneric});
  // The pass ends by folding, and so has the faults of MLIR's folders. They are
  // in casts, divisions and overflow flags, which this profile leaves to
  // others.
  for (const OpGenerator &op : generators.group("arith.int"))
    if (llvm::is_contained({"arith.addi", "arith.subi", "arith.muli",
                            "arith.xori", "arith.maxsi", "arith.select"},
                           op.name))
      generators.addOp("arith.plain", op);
  generators.addProfile(
      {.name = "rank-0-linalg",
       .description = "linalg.generic with scalar and rank-0 inputs",
       .groups = {{"linalg.rank-0", 40}, {"arith.plain", 10}, {"scf", 3}},
       .types = {"i32", "i32", "i8", "i64"},
       .ops = 24,
       .build =
           [](ProgramBuilder &g) {
             g.theme.flags = 0;
             buildEntry(g, "f", g.opsLeft());
           },
       .general = false});
}
