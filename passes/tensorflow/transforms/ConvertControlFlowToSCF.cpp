// Lowers tf.IfRegion and tf.WhileRegion to scf.

#include "passes/tensorflow/ir/TF.h"
#include "passes/tensorflow/transforms/Fold.h"
#include "passes/tensorflow/transforms/Passes.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/BuiltinOps.h"

namespace lockstep {
#define GEN_PASS_DEF_CONVERTCONTROLFLOWTOSCF
#include "passes/tensorflow/transforms/Passes.h.inc"
} // namespace lockstep

using namespace mlir;
using namespace lockstep;

static Value castTo(OpBuilder &builder, Location location, Value value,
                    Type type) {
  if (value.getType() == type)
    return value;
  return tf::CastOp::create(builder, location, type, value,
                            builder.getBoolAttr(false));
}

static SmallVector<Value> castAll(OpBuilder &builder, Location location,
                                  ValueRange values, TypeRange types) {
  SmallVector<Value> results;
  for (auto [value, type] : llvm::zip_equal(values, types))
    results.push_back(castTo(builder, location, value, type));
  return results;
}

static Value extractCondition(OpBuilder &builder, Operation *op) {
  return tensor::ExtractOp::create(builder, op->getLoc(), op->getOperand(0),
                                   ValueRange());
}

static void replace(Operation *old, Operation *replacement,
                    ValueRange results = {}) {
  replacement->setDiscardableAttrs(old->getDiscardableAttrDictionary());
  old->replaceAllUsesWith(results);
  old->erase();
}

static void lowerYield(Region &region, TypeRange types) {
  Operation *yield = region.front().getTerminator();
  OpBuilder builder(yield);
  Location location = yield->getLoc();
  SmallVector<Value> values =
      castAll(builder, location, yield->getOperands(), types);
  replace(yield, scf::YieldOp::create(builder, location, values));
}

static void lowerIf(tf::IfRegionOp op) {
  OpBuilder builder(op);
  auto branch = scf::IfOp::create(
      builder, op.getLoc(), op.getResultTypes(), extractCondition(builder, op),
      /*addThenBlock=*/false, /*addElseBlock=*/false);
  for (auto [from, to] : llvm::zip(op->getRegions(), branch->getRegions())) {
    to.takeBody(from);
    lowerYield(to, op.getResultTypes());
  }
  replace(op, branch, branch.getResults());
}

/// Gives the argument a new type, while its users still see the old one.
static void retype(OpBuilder &builder, BlockArgument argument, Type type) {
  Type declared = argument.getType();
  argument.setType(type);
  Value seen = castTo(builder, argument.getLoc(), argument, declared);
  if (seen != argument)
    argument.replaceAllUsesExcept(seen, seen.getDefiningOp());
}

static void lowerWhile(tf::WhileRegionOp op) {
  OpBuilder builder(op);
  Location location = op.getLoc();
  // Every value passes through the condition's arguments, so carrying their
  // types checks no shape that the source did not.
  SmallVector<Type> carried(op.getCond().getArgumentTypes());
  auto loop =
      scf::WhileOp::create(builder, location, carried,
                           castAll(builder, location, op.getInput(), carried));
  SmallVector<Value> results =
      castAll(builder, location, loop.getResults(), op.getResultTypes());
  loop.getBefore().takeBody(op.getCond());
  loop.getAfter().takeBody(op.getBody());

  Operation *test = loop.getBeforeBody()->getTerminator();
  builder.setInsertionPoint(test);
  replace(test, scf::ConditionOp::create(builder, test->getLoc(),
                                         extractCondition(builder, test),
                                         loop.getBeforeArguments()));

  builder.setInsertionPointToStart(loop.getAfterBody());
  for (auto [argument, type] : llvm::zip(loop.getAfterArguments(), carried))
    retype(builder, argument, type);
  lowerYield(loop.getAfter(), carried);
  replace(op, loop, results);
}

namespace {
struct ConvertControlFlowToSCF
    : lockstep::impl::ConvertControlFlowToSCFBase<ConvertControlFlowToSCF> {
  void runOnOperation() override {
    // Each op that verifies can be lowered, so none remains after this walk.
    getOperation().walk([](Operation *op) {
      if (auto branch = dyn_cast<tf::IfRegionOp>(op))
        lowerIf(branch);
      else if (auto loop = dyn_cast<tf::WhileRegionOp>(op))
        lowerWhile(loop);
    });
    if (failed(foldGreedily(getOperation())))
      signalPassFailure();
  }
};
} // namespace
