// Generates the `cf` dialect: graphs of blocks, counted loops and assertions.

#include "fuzz/generate/Dialects.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace lockstep::inline gen {
namespace {

/// Blocks in a row. An edge may go forward at will, and backward only by
/// spending fuel, so the graph may be irreducible but always ends. A block that
/// no edge happens to reach stays, unreachable.
class Graph {
public:
  Graph(ProgramBuilder &g, ArrayRef<Fact> state) : g(g), state(state) {}

  void build(function_ref<void(ValueRange)> exit) {
    Value fuel;
    if (mayLoop(g) && g.chance(50))
      fuel =
          valueIn(g, g.oneOf<Type>({g.getI32Type(), g.getIndexType()}), 0, 3);
    Block *start = g.getInsertionBlock();
    auto after = std::next(start->getIterator());
    for (unsigned count = g.between(2, 3 + g.nestedOps() / 4); count; --count) {
      auto *block = new Block;
      start->getParent()->getBlocks().insert(after, block);
      for (const Fact &model : state)
        block->addArgument(model.value.getType(), g.getLoc());
      if (fuel)
        block->addArgument(fuel.getType(), g.getLoc());
      blocks.push_back(block);
    }
    branch(0,
           llvm::map_to_vector<4>(state,
                                  [](const Fact &fact) { return fact.value; }),
           fuel);

    for (auto [position, block] : llvm::enumerate(blocks)) {
      Scope scope(g, block);
      g.place.runs *= fuel ? 3 : 1;
      for (auto [argument, model] : llvm::zip(block->getArguments(), state))
        g.addLike(argument, model);
      if (g.chance(65))
        g.statements(g.nestedOps() / 4);
      Values values = finishLike(scope, state);
      if (position + 1 == blocks.size() || g.chance(8))
        exit(values);
      else
        branch(position + 1, values,
               fuel ? block->getArguments().back() : nullptr);
    }
    if (g.chance(30))
      addTwin();
    if (g.chance(4))
      addIsland();
  }

private:
  /// Sends one edge to a near copy of its target, which passes try to merge.
  void addTwin() {
    Block *block = g.among(blocks);
    if (block->hasNoPredecessors())
      return;
    BlockOperand &edge = *block->use_begin();
    Region copy;
    Block *twin = &copy.emplaceBlock();
    IRMapping mapping;
    for (Value argument : block->getArguments())
      mapping.map(argument, twin->addArgument(argument.getType(), g.getLoc()));
    OpBuilder::InsertionGuard guard(g);
    g.setInsertionPointToEnd(twin);
    for (Operation &op : *block)
      g.clone(op, mapping);
    // What it returns or passes on may differ, but for the fuel.
    Operation *last = twin->getTerminator();
    for (OpOperand &operand : last->getOpOperands())
      if (last->getNumSuccessors() == 0 && isNumber(operand.get().getType()) &&
          g.chance(50))
        operand.set(someConstant(g, operand.get().getType()));
    perturb(g, copy);
    twin->moveBefore(block);
    edge.set(twin);
  }

  /// A loop that nothing leads to.
  void addIsland() {
    Block *after = g.among(blocks);
    OpBuilder::InsertionGuard guard(g);
    Block *island = g.createBlock(after);
    for (Type type : after->getArgumentTypes())
      island->addArgument(type, g.getLoc());
    ValueRange values = island->getArguments();
    cf::CondBranchOp::create(g, constant(g, g.getI1Type(), g.below(2)), island,
                             values, after, values);
  }

  /// Ends a block, whose successor in the row is `blocks[next]`.
  void branch(size_t next, const Values &values, Value fuel) {
    auto forward = [&](unsigned nearest) {
      return blocks[g.chance(nearest) ? next
                                      : g.between(next, blocks.size() - 1)];
    };
    auto edge = [&](unsigned varied) {
      Values operands = values;
      for (auto [operand, model] : llvm::zip(operands, state))
        if (g.chance(varied))
          operand =
              isNumber(model.type) ? partner(g, operand) : valueLike(g, model);
      if (fuel)
        operands.push_back(fuel);
      return operands;
    };
    if (fuel && next > 0 && g.chance(55)) {
      Type type = fuel.getType();
      Value again = arith::CmpIOp::create(g, arith::CmpIPredicate::sgt, fuel,
                                          constant(g, type, 0));
      fuel = arith::SubIOp::create(g, fuel, constant(g, type, 1));
      cf::CondBranchOp::create(g, again, blocks[g.below(next)], edge(0),
                               forward(92), edge(20));
      return;
    }
    // MLIR cannot read back a switch that passes `%0#1` to its default.
    bool maySwitch = llvm::none_of(edge(0), [](Value value) {
      return value.getDefiningOp() &&
             value.getDefiningOp()->getNumResults() > 1;
    });
    switch (g.below(6 - !maySwitch) + !maySwitch) {
    case 1:
      cf::BranchOp::create(g, forward(92), edge(0));
      return;
    case 0: {
      Value flag = switchFlag();
      unsigned width = widthOf(flag.getType());
      SmallVector<APInt> cases;
      SmallVector<Block *> targets;
      SmallVector<Values> operands;
      // Nor one with a negative case of 64 bits.
      for (int64_t value = g.between(width == 64 ? 0 : -1, 1),
                   count = g.between(1, 3);
           count; --count, value += g.between(1, 2)) {
        bool isHuge = width == 64 && g.chance(20);
        cases.emplace_back(width, value + (int64_t(isHuge) << 32),
                           /*isSigned=*/true);
        targets.push_back(forward(20));
        operands.push_back(edge(g.allows(19) ? 40 : 0));
      }
      cf::SwitchOp::create(
          g, flag, forward(90), edge(0), cases, targets,
          SmallVector<ValueRange>(operands.begin(), operands.end()));
      return;
    }
    default:
      cf::CondBranchOp::create(g, condition(g), forward(95), edge(0),
                               forward(10), edge(40));
    }
  }

  /// Switches on the same flag let a pass see through the later one.
  Value switchFlag() {
    Type type = g.getIntegerType(g.oneOf({32, 32, 32, 8, 64}));
    if (sharedFlag && g.chance(60))
      return sharedFlag;
    Value flag = g.chance(50) ? valueIn(g, type, 0, 3) : someValue(g, type);
    if (!llvm::is_contained(blocks, g.getInsertionBlock()))
      sharedFlag = flag;
    return flag;
  }

  ProgramBuilder &g;
  ArrayRef<Fact> state;
  SmallVector<Block *> blocks;
  Value sharedFlag;
};

} // namespace

void buildGraph(ProgramBuilder &g, ArrayRef<Fact> state,
                function_ref<void(ValueRange)> exit) {
  Graph(g, state).build(exit);
}

static SmallVector<Fact> someState(ProgramBuilder &g) {
  SmallVector<Fact> state;
  for (Value init : Carried(g, g.oneOf({1, 1, 2, 3})).inits()) {
    state.push_back(g.factOf(init));
    state.back().root = nullptr;
  }
  return state;
}

static Block *appendBlock(ProgramBuilder &g) {
  return &g.getInsertionBlock()->getParent()->emplaceBlock();
}

static bool graph(ProgramBuilder &g) {
  if (!g.place.allowsBlocks)
    return false;
  SmallVector<Fact> state = someState(g);
  Block *join = appendBlock(g);
  buildGraph(g, state,
             [&](ValueRange last) { cf::BranchOp::create(g, join, last); });
  g.setInsertionPointToEnd(join);
  for (const Fact &model : state)
    g.addLike(join->addArgument(model.type, g.getLoc()), model).isResult = true;
  return true;
}

static bool graphInRegion(ProgramBuilder &g) {
  if (!mayNest(g))
    return false;
  SmallVector<Fact> state = someState(g);
  auto op = scf::ExecuteRegionOp::create(
      g,
      llvm::map_to_vector(state, [](const Fact &fact) { return fact.type; }));
  {
    Scope scope(g, &op.getRegion().emplaceBlock());
    buildGraph(g, state,
               [&](ValueRange last) { scf::YieldOp::create(g, last); });
  }
  for (auto [result, model] : llvm::zip(op.getResults(), state))
    g.addLike(result, model);
  return true;
}

/// A loop as a front end leaves it, with its test at the top or the bottom.
static bool countedLoop(ProgramBuilder &g) {
  if (!g.place.allowsBlocks || !mayLoop(g))
    return false;
  Type type = g.chance(70) ? Type(g.getIndexType()) : g.getI32Type();
  Bounds bounds = someBounds(g, type);
  // A step from an extreme bound could wrap, if it came before the test.
  bool testsFirst = !bounds.range.isSmall() || g.chance(50);
  Carried carried(g, g.between(1, 2));
  Block *head = appendBlock(g);
  Block *body = testsFirst ? appendBlock(g) : head;
  Block *exit = appendBlock(g);
  Value counter = head->addArgument(type, g.getLoc());
  auto isBelow = [&](Value value) {
    return arith::CmpIOp::create(g, arith::CmpIPredicate::slt, value,
                                 bounds.upper);
  };
  {
    Scope scope(g, body);
    g.place.runs *= bounds.trips + 1;
    g.add(counter).range = bounds.range;
    carried.enter(head);
    g.statements(g.nestedOps());
    Values next = carried.next(scope, counter);
    next.insert(next.begin(), arith::AddIOp::create(g, counter, bounds.step));
    if (testsFirst) {
      cf::BranchOp::create(g, head, next);
      g.setInsertionPointToEnd(head);
      cf::CondBranchOp::create(g, isBelow(counter), body, ValueRange(), exit,
                               head->getArguments().drop_front());
    } else {
      cf::CondBranchOp::create(g, isBelow(next[0]), head, next, exit,
                               ArrayRef(next).drop_front());
    }
  }
  Values inits = carried.inits();
  inits.insert(inits.begin(), bounds.lower);
  cf::BranchOp::create(g, head, inits);
  g.setInsertionPointToEnd(exit);
  for (Value init : ArrayRef(inits).drop_front())
    exit->addArgument(init.getType(), g.getLoc());
  carried.leave(exit->getArguments());
  return true;
}

/// A condition that holds on most inputs, or null.
static Value likelyCondition(ProgramBuilder &g) {
  Value value = subject(g, Number::Integer);
  if (!value || value.getType().isInteger(1))
    return nullptr;
  return arith::CmpIOp::create(g, arith::CmpIPredicate::ne, value,
                               someConstant(g, value.getType()));
}

static bool assertion(ProgramBuilder &g) {
  Value holds = g.place.isUnordered ? nullptr : likelyCondition(g);
  return holds && cf::AssertOp::create(g, holds, "failed");
}

/// A branch whose other side must not be taken.
static bool assumption(ProgramBuilder &g) {
  Value holds = g.place.allowsBlocks && g.chance(g.theme.hazards)
                    ? likelyCondition(g)
                    : nullptr;
  if (!holds)
    return false;
  Block *never = appendBlock(g), *next = appendBlock(g);
  cf::CondBranchOp::create(g, holds, next, never);
  g.setInsertionPointToEnd(never);
  ub::UnreachableOp::create(g);
  g.setInsertionPointToEnd(next);
  return true;
}

void addControlFlowGenerators(Generators &generators) {
  generators.addDialects<cf::ControlFlowDialect, scf::SCFDialect>();
  generators.addOp("cf", {"cf graph", 20, graph});
  generators.addOp("cf", {"cf graph in a region", 6, graphInRegion});
  generators.addOp("cf", {"cf loop", 12, countedLoop});
  generators.addOp("cf", {"cf.assert", 2, assertion});
  generators.addOp("cf", {"ub.unreachable", 2, assumption, 22});
}

} // namespace lockstep::inline gen
