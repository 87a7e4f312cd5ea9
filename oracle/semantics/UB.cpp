// The `ub` dialect.

#include "oracle/semantics/Dialects.h"
#include "oracle/semantics/Semantics.h"

#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;

namespace lockstep {

void addUBSemantics(Semantics &semantics) {
  semantics.addStructural<ub::PoisonOp>([](ub::PoisonOp op, Lowering &b) {
    // Another dialect's attribute may mean that only a part is poison.
    bool isWhole =
        isa_and_present<ub::PoisonAttr>(op.getValue()) || !op.getValue();
    const core::Port &port = b.getPort(op.getType());
    if (port.isArray() &&
        (port.isUnranked() || llvm::is_contained(port.sizes, core::dynamic)))
      b.getProgram().narrowed = "the open sizes of a poison tensor were fixed";
    return isWhole ? b.poisonOf(op.getType()) : b.uninterpreted(op);
  });
  semantics.addStructural<ub::UnreachableOp>(
      [](ub::UnreachableOp, Lowering &b) {
        b.require(b.boolean(false), "unreachable code is reached");
        b.emitEffect(core::Op::Abort);
      });
}

} // namespace lockstep
