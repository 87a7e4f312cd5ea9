// Edits of functions: whole ones, their signatures, and calls to them.

#include "fuzz/triage/reduce/Edits.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/SymbolTable.h"

using namespace mlir;

namespace lockstep::reduce {

static func::FuncOp getCallee(func::CallOp call) {
  return SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(
      call, call.getCalleeAttr());
}

static SmallVector<func::CallOp> getCalls(func::FuncOp callee) {
  SmallVector<func::CallOp> calls;
  callee->getParentOp()->walk([&](func::CallOp call) {
    if (call.getCalleeAttr().getAttr() == callee.getSymNameAttr())
      calls.push_back(call);
  });
  return calls;
}

static void eraseFunctionResults(FunctionOpInterface function,
                                 const BitVector &results) {
  if (results.none() || failed(function.eraseResults(results)))
    return;
  for (Block &block : function.getFunctionBody())
    if (block.back().hasTrait<OpTrait::ReturnLike>() &&
        block.back().getNumOperands() == results.size())
      block.back().eraseOperands(results);
}

void dropSymbols(Candidate &candidate, Selection &selection) {
  ModuleOp module = candidate.getModule();
  if (llvm::hasSingleElement(*module.getBody()) &&
      &module.getBody()->front() == candidate.entry)
    return;
  DenseSet<StringAttr> used;
  module.walk([&](Operation *op) {
    op->getAttrDictionary().walk(
        [&](SymbolRefAttr symbol) { used.insert(symbol.getRootReference()); });
  });
  auto holdsEntry = [&](Operation *op) {
    return candidate.entry && op->isAncestor(candidate.entry);
  };
  for (Operation *op : selection.takeOps(module, [&](Operation *op) {
         return isa<ModuleOp>(op->getParentOp()) && op->use_empty() &&
                !(candidate.rules.keepEntry && holdsEntry(op)) &&
                !used.contains(op->getAttrOfType<StringAttr>("sym_name"));
       })) {
    if (holdsEntry(op))
      candidate.entry = nullptr;
    op->erase();
  }
}

void dropResults(Candidate &candidate, Selection &selection) {
  if (!candidate.entry)
    return;
  BitVector results;
  for (unsigned index = 0; index < candidate.entry.getNumResults(); ++index)
    results.push_back(selection.take());
  eraseFunctionResults(candidate.entry, results);
}

void dropArguments(Candidate &candidate, Selection &selection) {
  if (!candidate.entry)
    return;
  BitVector arguments;
  for (Value argument : candidate.entry.getArguments())
    arguments.push_back(argument.use_empty() && selection.take());
  candidate.eraseArguments(arguments);
}

void dropParameters(Candidate &candidate, Selection &selection) {
  for (auto callee : candidate.getModule().getOps<func::FuncOp>()) {
    if (callee == candidate.entry)
      continue;
    BitVector arguments, results;
    for (unsigned index = 0; index < callee.getNumArguments(); ++index)
      arguments.push_back(
          (callee.isExternal() || callee.getArgument(index).use_empty()) &&
          selection.take());
    for (unsigned index = 0; index < callee.getNumResults(); ++index)
      results.push_back(selection.take());
    if (arguments.none() && results.none())
      continue;

    for (func::CallOp call : getCalls(callee)) {
      call->eraseOperands(arguments);
      for (unsigned index : results.set_bits())
        if (Value result = call.getResult(index); !result.use_empty())
          result.replaceAllUsesWith(candidate.standIn(result));
      eraseResults(call, results);
    }
    std::ignore = callee.eraseArguments(arguments);
    eraseFunctionResults(callee, results);
  }
}

/// Splits the caller's block if the callee has several.
static void inlineCall(func::CallOp call, func::FuncOp callee) {
  IRMapping mapping;
  mapping.map(callee.getArguments(), call.getOperands());
  OpBuilder builder(call);
  if (callee.getBody().hasOneBlock()) {
    for (Operation &op : callee.front().without_terminator())
      builder.clone(op, mapping);
    for (auto [result, returned] : llvm::zip(
             call.getResults(), callee.front().getTerminator()->getOperands()))
      result.replaceAllUsesWith(mapping.lookup(returned));
    call.erase();
    return;
  }

  Block *head = call->getBlock();
  Block *tail = head->splitBlock(call);
  for (Value result : call.getResults())
    result.replaceAllUsesWith(
        tail->addArgument(result.getType(), result.getLoc()));
  callee.getBody().cloneInto(head->getParent(), tail->getIterator(), mapping);
  auto branch = [&](Block *from, Block *to, ValueRange operands) {
    builder.setInsertionPointToEnd(from);
    cf::BranchOp::create(builder, call.getLoc(), to, operands);
  };
  branch(head, mapping.lookup(&callee.front()), {});
  for (Block &block : callee.getBody())
    if (auto returns =
            dyn_cast<func::ReturnOp>(mapping.lookup(&block)->back())) {
      branch(returns->getBlock(), tail, returns.getOperands());
      returns.erase();
    }
  call.erase();
}

void inlineCalls(Candidate &candidate, Selection &selection) {
  auto canInline = [](func::CallOp call) {
    func::FuncOp callee = getCallee(call);
    return callee && !callee.isExternal() && !callee->isAncestor(call) &&
           (callee.getBody().hasOneBlock()
                ? isa<func::ReturnOp>(callee.front().back())
                : isa<func::FuncOp>(call->getParentOp()));
  };
  llvm::SetVector<func::FuncOp> callees;
  for (func::CallOp call :
       selection.takeOps<func::CallOp>(candidate.getModule(), canInline)) {
    callees.insert(getCallee(call));
    inlineCall(call, getCallee(call));
  }
  for (func::FuncOp callee : callees)
    if (callee != candidate.entry && getCalls(callee).empty())
      callee.erase();
}

void nameEntry(Candidate &candidate, Selection &selection) {
  if (!candidate.entry || candidate.entry.getName() == "f" || !selection.take())
    return;
  auto name = StringAttr::get(candidate.entry.getContext(), "f");
  std::ignore = SymbolTable::replaceAllSymbolUses(candidate.entry, name,
                                                  candidate.getModule());
  SymbolTable::setSymbolName(candidate.entry, name);
}

} // namespace lockstep::reduce
