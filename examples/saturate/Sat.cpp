// The `sat` dialect, a pass with a fault, and a lowering without one.

#include "Sat.h"
#include "Register.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Pass/Pass.h"

using namespace mlir;
using namespace sat;

#include "SatDialect.cpp.inc"
#define GET_OP_CLASSES
#include "Sat.cpp.inc"

void SatDialect::initialize() { addOperations<AddOp, SubOp>(); }

static void replace(Operation *op, Value value) {
  op->getResult(0).replaceAllUsesWith(value);
  op->erase();
}

namespace {
struct Simplify : PassWrapper<Simplify, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Simplify)
  StringRef getArgument() const override { return "sat-simplify"; }

  void runOnOperation() override {
    getOperation()->walk([](SubOp op) {
      auto sum = op.getLhs().getDefiningOp<AddOp>();
      if (matchPattern(op.getRhs(), m_Zero()))
        replace(op, op.getLhs());
      // The planted fault: (x + y) - y is not x once the sum saturates.
      else if (sum && sum.getRhs() == op.getRhs())
        replace(op, sum.getLhs());
    });
  }
};

struct Lower : PassWrapper<Lower, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Lower)
  StringRef getArgument() const override { return "convert-sat-to-arith"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect>();
  }

  template <typename Exact>
  static void lower(Operation *op) {
    ImplicitLocOpBuilder b(op->getLoc(), op);
    auto widen = [&](unsigned operand) {
      return arith::ExtSIOp::create(b, b.getI64Type(), op->getOperand(operand));
    };
    auto limit = [&](int64_t n) {
      return arith::ConstantIntOp::create(b, n, 64);
    };
    Value value = Exact::create(b, widen(0), widen(1));
    value = arith::MinSIOp::create(b, value, limit(INT32_MAX));
    value = arith::MaxSIOp::create(b, value, limit(INT32_MIN));
    replace(op, arith::TruncIOp::create(b, b.getI32Type(), value));
  }

  void runOnOperation() override {
    getOperation()->walk([](AddOp op) { lower<arith::AddIOp>(op); });
    getOperation()->walk([](SubOp op) { lower<arith::SubIOp>(op); });
  }
};
} // namespace

void sat::registerDialect(DialectRegistry &registry) {
  registry.insert<SatDialect>();
}

void sat::registerPasses() {
  PassRegistration<Simplify>();
  PassRegistration<Lower>();
}
