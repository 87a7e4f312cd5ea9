// Passes the rank-0 inputs of linalg.generic as scalars.

#include "passes/tensorflow/transforms/Fold.h"
#include "passes/tensorflow/transforms/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace lockstep {
#define GEN_PASS_DEF_DETENSORIZELINALG
#include "passes/tensorflow/transforms/Passes.h.inc"
} // namespace lockstep

using namespace mlir;
using namespace lockstep;

static bool isRankZeroTensor(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor && tensor.getRank() == 0;
}

static void detensorize(linalg::GenericOp op) {
  // The op needs a tensor or a buffer among its operands to verify.
  auto staysShaped = [](Type type) {
    return isa<TensorType, MemRefType>(type) && !isRankZeroTensor(type);
  };
  if (op.getOutputs().empty() &&
      llvm::none_of(op.getInputs().getTypes(), staysShaped))
    return;
  OpBuilder builder(op);
  for (OpOperand &input : op.getInputsMutable())
    if (isRankZeroTensor(input.get().getType()))
      input.set(tensor::ExtractOp::create(builder, op.getLoc(), input.get(),
                                          ValueRange()));
}

namespace {
struct DetensorizeLinalg
    : lockstep::impl::DetensorizeLinalgBase<DetensorizeLinalg> {
  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet patterns(context);
    tensor::FromElementsOp::getCanonicalizationPatterns(patterns, context);
    cleanup = std::move(patterns);
    return success();
  }

  void runOnOperation() override {
    getOperation().walk(detensorize);
    if (failed(foldGreedily(getOperation(), cleanup)))
      signalPassFailure();
  }

  FrozenRewritePatternSet cleanup;
};
} // namespace
