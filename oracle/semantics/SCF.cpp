// The `scf` dialect, but for `forall`.

#include "oracle/semantics/Dialects.h"
#include "oracle/semantics/Loops.h"
#include "oracle/semantics/Semantics.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace lockstep {

static Vals lowerFor(scf::ForOp op, Lowering &b) {
  auto [lower, upper, step] = b.operands<3>(op);
  bool isUnsigned = op.getUnsignedCmp();
  b.require(isUnsigned ? step != 0 : step > 0, "step is not positive");
  return b.loop(
      lower, upper, step, b.getAll(op.getInitArgs()),
      [&](Val index, ValRange carried) {
        return b.region(op.getRegion(), prepend(index, carried));
      },
      isUnsigned ? Lowering::Counting::Unsigned : Lowering::Counting::Signed);
}

static Vals lowerWhile(scf::WhileOp op, Lowering &b) {
  Vals initial = b.getAll(op.getInits());
  core::BlockId header = b.makeBlock(core::getTypes(initial));
  core::BlockId body = b.makeBlock(), exit = b.makeBlock();
  b.jump(header, initial);
  Vals forwarded = b.region(op.getBefore(), b.enter(header));
  b.branch(forwarded.front(), body, {}, exit, {});
  forwarded.erase(forwarded.begin());
  b.enter(body);
  b.jump(header, b.region(op.getAfter(), forwarded));
  b.enter(exit);
  return forwarded;
}

static Vals lowerIndexSwitch(scf::IndexSwitchOp op, Lowering &b) {
  Val selector = b.resize(b.get(op.getArg()), core::Type::integer(64), true);
  if (op.getCases().empty())
    b.demand(selector, "switch on poison");
  core::BlockId done = b.makeBlock(b.getTypes(op.getResultTypes()));
  for (auto [label, region] :
       llvm::zip_equal(op.getCases(), op.getCaseRegions())) {
    core::BlockId matches = b.makeBlock(), next = b.makeBlock();
    b.branch(selector == label, matches, {}, next, {});
    b.enter(matches);
    b.jump(done, b.region(region));
    b.enter(next);
  }
  b.jump(done, b.region(op.getDefaultRegion()));
  return b.enter(done);
}

static Vals lowerParallel(scf::ParallelOp op, Lowering &b) {
  Vals lower = b.getAll(op.getLowerBound()),
       upper = b.getAll(op.getUpperBound());
  Vals steps = b.getAll(op.getStep());
  for (auto [from, to, step] : llvm::zip_equal(lower, upper, steps)) {
    b.demand(from, "loop bound is poison");
    b.demand(to, "loop bound is poison");
    b.require(step > 0, "step is not positive");
  }
  auto reduce = cast<scf::ReduceOp>(op.getBody()->getTerminator());
  auto body = [&](ValRange indices, ValRange carried) {
    b.region(op.getRegion(), indices);
    Vals next;
    for (auto [operand, combiner] :
         llvm::zip_equal(reduce.getOperands(), reduce.getReductions())) {
      Vals arguments = b.getAll(operand);
      ValRange own = carried.slice(next.size(), arguments.size());
      arguments.insert(arguments.begin(), own.begin(), own.end());
      next.append(b.region(combiner, arguments));
    }
    return next;
  };
  return parallelNest(b, lower, upper, steps, b.getAll(op.getInitVals()), body);
}

void addSCFSemantics(Semantics &semantics) {
  semantics.addStructural<scf::ForOp>(lowerFor);
  semantics.addStructural<scf::WhileOp>(lowerWhile);
  semantics.addStructural<scf::IndexSwitchOp>(lowerIndexSwitch);
  semantics.addStructural<scf::ParallelOp>(lowerParallel);
  semantics.addStructural<scf::ExecuteRegionOp>(
      [](scf::ExecuteRegionOp op, Lowering &b) {
        return b.region(op.getRegion());
      });
  semantics.addStructural<scf::IfOp>([](scf::IfOp op, Lowering &b) {
    return b.ifElse(
        b.get(op.getCondition()), [&] { return b.region(op.getThenRegion()); },
        [&] { return b.region(op.getElseRegion()); });
  });
}

} // namespace lockstep
