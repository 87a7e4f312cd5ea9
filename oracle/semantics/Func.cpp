// The `func` dialect.

#include "oracle/semantics/Dialects.h"
#include "oracle/semantics/Semantics.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace lockstep {

/// A function value is a number that stands for the function's name.
static int64_t getAddress(func::ConstantOp op) {
  return llvm::xxh3_64bits(op.getValue());
}

/// Tries each function of the right type whose address the module takes.
static Vals lowerIndirectCall(func::CallIndirectOp op, Lowering &b) {
  if (auto known = op.getCallee().getDefiningOp<func::ConstantOp>())
    return b.call(op, known.getValueAttr(), op.getCalleeOperands());
  llvm::MapVector<SymbolRefAttr, int64_t> candidates;
  Operation *scope = SymbolTable::getNearestSymbolTable(op);
  scope->walk([&](func::ConstantOp constant) {
    if (constant.getType() == op.getCallee().getType() &&
        SymbolTable::getNearestSymbolTable(constant) == scope)
      candidates[constant.getValueAttr()] = getAddress(constant);
  });
  core::BlockId done = b.makeBlock(b.getTypes(op.getResultTypes()));
  for (auto [name, address] : candidates) {
    core::BlockId matches = b.makeBlock(), next = b.makeBlock();
    b.branch(b.get(op.getCallee()) == address, matches, {}, next, {});
    b.enter(matches);
    b.jump(done, b.call(op, name, op.getCalleeOperands()));
    b.enter(next);
  }
  b.jump(done, b.uninterpreted(op));
  return b.enter(done);
}

void addFuncSemantics(Semantics &semantics) {
  semantics.addStructural<func::CallOp>([](func::CallOp op, Lowering &b) {
    return b.call(op, op.getCalleeAttr(), op.getOperands());
  });
  semantics.addStructural<func::ConstantOp>(
      [](func::ConstantOp op, Lowering &b) {
        return b.constant(b.resultType(op), getAddress(op));
      });
  semantics.addStructural<func::CallIndirectOp>(lowerIndirectCall);
}

} // namespace lockstep
