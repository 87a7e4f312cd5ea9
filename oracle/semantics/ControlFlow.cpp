// The `cf` dialect.

#include "oracle/semantics/Dialects.h"
#include "oracle/semantics/Semantics.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;

namespace lockstep {

static void lowerSwitch(cf::SwitchOp op, Lowering &b) {
  Val flag = b.get(op.getFlag());
  if (op.getCaseDestinations().empty())
    b.demand(flag, "switch on poison");
  for (auto [i, target] : llvm::enumerate(op.getCaseDestinations())) {
    Val label =
        b.constant(flag.type(), op.getCaseValues()->getValues<APInt>()[i]);
    core::BlockId next = b.makeBlock();
    b.branch(flag == label, b.getBlock(target), b.getAll(op.getCaseOperands(i)),
             next, {});
    b.enter(next);
  }
  b.jump(b.getBlock(op.getDefaultDestination()),
         b.getAll(op.getDefaultOperands()));
}

void addControlFlowSemantics(Semantics &semantics) {
  semantics.addStructural<cf::BranchOp>([](cf::BranchOp op, Lowering &b) {
    b.jump(b.getBlock(op.getDest()), b.getAll(op.getDestOperands()));
  });
  semantics.addStructural<cf::CondBranchOp>(
      [](cf::CondBranchOp op, Lowering &b) {
        b.branch(b.get(op.getCondition()), b.getBlock(op.getTrueDest()),
                 b.getAll(op.getTrueOperands()), b.getBlock(op.getFalseDest()),
                 b.getAll(op.getFalseOperands()));
      });
  semantics.addStructural<cf::SwitchOp>(lowerSwitch);
  semantics.add<cf::AssertOp>([](cf::AssertOp op, Lowering &b) {
    core::BlockId holds = b.makeBlock(), fails = b.makeBlock();
    b.branch(b.get(op.getArg()), holds, {}, fails, {});
    b.enter(fails);
    b.emitEffect(core::Op::Abort);
    b.enter(holds);
  });
}

} // namespace lockstep
