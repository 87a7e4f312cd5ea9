// Makes the TensorFlow dialects and passes known to a tool.

#include "passes/tensorflow/Register.h"

#include "passes/tensorflow/ir/TF.h"
#include "passes/tensorflow/ir/TFG.h"
#include "passes/tensorflow/transforms/Passes.h"

namespace {
using namespace lockstep;
#define GEN_PASS_REGISTRATION
#include "passes/tensorflow/transforms/Passes.h.inc"
} // namespace

void lockstep::registerTensorFlowDialects(mlir::DialectRegistry &registry) {
  if (!registry.getDialectAllocator(tfg::TFGDialect::getDialectNamespace()))
    registry.insert<tf_type::TFTypeDialect, tfg::TFGDialect, tf::TFDialect>();
}

void lockstep::registerTensorFlowPasses() {
  if (!mlir::PassInfo::lookup(createOrderByDialect()->getArgument()))
    ::registerTensorFlowPasses();
}
