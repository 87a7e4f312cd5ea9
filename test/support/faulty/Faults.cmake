# The faults of TensorFlow's originals that change behaviour, crash or break the
# IR. Each is an edit to our own source: plant(FILE OLD NEW).

set(passthrough transforms/EliminatePassthroughIterArgs.cpp)
set(tokens ir/Tokens.cpp)
set(lowering transforms/ConvertControlFlowToSCF.cpp)
set(ordering transforms/OrderByDialect.cpp)

plant(${passthrough} [[region.passed[slot] != argument]]
  [[(region.passed[slot] != argument &&
     !(isPlanted("ignores-condition") && &region != &regions.back()))]])
plant(${passthrough} [[edits.add(user, loop.getCtl())]]
  [[if (!isPlanted("user-loses-loop")) edits.add(user, loop.getCtl())]])
plant(${passthrough} [[if (init.getDefiningOp())]]
  [[if (init.getDefiningOp() && !isPlanted("loop-loses-producer"))]])
plant(${passthrough} [[value.getType() == init.getType()]]
  [[value.getType() == init.getType() || isPlanted("changes-type")]])

plant(${tokens} [[isToken(last) ? last]]
  [[isToken(last) || isPlanted("assumes-token") ? last]])
plant(${tokens} [[if (isa<FuncOp>(owner))]]
  [[if (isa<FuncOp>(owner) && !isPlanted("halves-interleaved"))]])
plant(${tokens} [[!isa_and_present<FuncOp, LoopOpInterface>(owner)]]
  [[(!isa_and_present<FuncOp, LoopOpInterface>(owner) &&
     !isPlanted("assumes-pairs"))]])
plant(${tokens} [[isToken(partner) != isToken(argument)]]
  [[isToken(partner) != isToken(argument) || isPlanted("halves-interleaved") ||
    isPlanted("assumes-pairs")]])

plant(${lowering} [[lowerYield(loop.getAfter(), carried)]]
  [[lowerYield(loop.getAfter(),
               isPlanted("while-without-casts")
                   ? TypeRange(loop.getAfterBody()->back().getOperands())
                   : TypeRange(carried))]])
plant(${lowering} [[if (seen != argument)]]
  [[if (seen != argument && !isPlanted("retypes-arguments"))]])

plant(${ordering} [[if (!ignoreEffects)]]
  [[if (!ignoreEffects && !isPlanted("ignores-effects"))]])
plant(ir/Dependencies.cpp [[addUse(producer);]]
  [[if (!isPlanted("ignores-captures") || producer->getBlock() == &block)
      addUse(producer);]])
plant(${ordering} [[if (graph.block->mightHaveTerminator())]]
  [[if (graph.block->mightHaveTerminator() &&
        !(isPlanted("moves-terminator") && !graph.ops.back()->isRegistered()))]])
# The last two share a cause: a value from another block is never available.
plant(${ordering} [[ReadyOps ready(graph.ops);]]
  [[ReadyOps ready(graph.ops);
    if (isPlanted("strands-users") || isPlanted("nothing-ready"))
      for (auto [op, count] : llvm::zip(graph.ops, waiting))
        for (Value operand : op->getOperands())
          count += operand.getParentBlock() != graph.block;]])
plant(${ordering} [[void add(unsigned op) {]]
  [[bool isEmpty() const {
      return llvm::all_of(byDialect, [](const auto &ops) { return ops.empty(); });
    }
    void add(unsigned op) {]])
plant(${ordering} [[unsigned op = ready.take();]]
  [[if (isPlanted("strands-users") && ready.isEmpty())
      break;
    if (Operation *volatile none = nullptr; ready.isEmpty())
      none->moveBefore(graph.block, end);
    unsigned op = ready.take();]])
