// The meaning of the tf_type and tf dialects.

#include "passes/tensorflow/ir/TF.h"

#include "passes/harness/TensorFlow.h"
#include "passes/harness/semantics/Kernels.h"
#include "passes/harness/semantics/Tensors.h"

using namespace mlir;
using namespace lockstep;
using namespace lockstep::tf;

static std::optional<core::Port> describe(Type type, core::Type index) {
  if (isa<tf_type::ControlType>(type))
    return core::Port{core::Port::Form::None};
  if (!isVariable(type))
    return std::nullopt;
  TensorType held = tf_type::getVariableType(type);
  core::Port port = Semantics().describe(
      MemRefType::get(held.getShape(), held.getElementType()), index);
  port.noAlias = true;
  return port;
}

static TypeRange getYieldedTypes(Region &region) {
  return region.front().back().getOperandTypes();
}

static Vals lowerIf(IfRegionOp op, Lowering &b) {
  auto run = [&](Region &branch) {
    return fit(b, b.region(branch), getYieldedTypes(branch),
               op.getResultTypes());
  };
  return b.ifElse(
      getScalar(b, getTensor(b, op.getCond())),
      [&] { return run(op.getThenBranch()); },
      [&] { return run(op.getElseBranch()); });
}

static Vals lowerWhile(WhileRegionOp op, Lowering &b) {
  TypeRange tested = op.getCond().getArgumentTypes();
  Region &body = op.getBody();
  Vals last = repeat(
      b, fit(b, b.getAll(op.getInput()), op.getOperandTypes(), tested),
      [&](ValRange values) -> Test {
        Val condition = b.region(op.getCond(), values).front();
        return {b.extract(condition, {}), Vals(values)};
      },
      [&](ValRange values) {
        Vals arguments = fit(b, values, tested, body.getArgumentTypes());
        return fit(b, b.region(body, arguments), getYieldedTypes(body), tested);
      });
  return fit(b, last, tested, op.getResultTypes());
}

void lockstep::addTFSemantics(Semantics &semantics) {
  semantics.addType(describe);
  addKernels(semantics, TFDialect::getDialectNamespace());
  semantics.addStructural<IfRegionOp>(lowerIf);
  semantics.addStructural<WhileRegionOp>(lowerWhile);
}
