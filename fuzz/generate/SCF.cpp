// Generates the sequential ops of the `scf` dialect.

#include "fuzz/generate/Dialects.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace lockstep::inline gen {

static Type counterType(ProgramBuilder &g) {
  Type type = g.allows(19) && g.chance(g.has("memref") ? 10 : 45)
                  ? someType(g, Number::Integer)
                  : nullptr;
  bool isUsable =
      type && widthOf(type) <= 64 && (widthOf(type) > 1 || g.allows(22));
  return isUsable ? type : g.getIndexType();
}

/// Builds a perfect nest of scf.for, with statements in the innermost.
static void buildFor(ProgramBuilder &g, ArrayRef<Bounds> nest, bool isUnsigned,
                     ValueRange inits = {}) {
  const Bounds &bounds = nest.front();
  unsigned count =
      g.has("memref") ? g.oneOf({0, 0, 0, 1, 2}) : g.oneOf({1, 1, 1, 2, 2, 3});
  if (!inits.empty() && g.chance(85))
    count = inits.size();
  if (inits.empty() && g.chance(10))
    inits = g.chance(70) ? bounds.upper : bounds.lower;
  Carried carried(g, count, inits);
  auto *body = new Block;
  {
    Scope scope(g, body);
    Value counter = body->addArgument(bounds.lower.getType(), g.getLoc());
    enterLoop(g, bounds, counter);
    carried.enter(body);
    if (nest.size() > 1)
      buildFor(g, nest.drop_front(), isUnsigned,
               body->getArguments().drop_front());
    else if (!count || g.chance(85))
      g.statements(g.nestedOps());
    scf::YieldOp::create(g, carried.next(scope, counter));
  }
  auto loop = scf::ForOp::create(
      g, bounds.lower, bounds.upper, bounds.step, carried.inits(),
      [](auto &&...) {}, isUnsigned);
  adopt(loop.getRegion(), body);
  carried.leave(loop.getResults());
}

static bool forLoops(ProgramBuilder &g, unsigned siblings, unsigned levels) {
  if (!mayLoop(g))
    return false;
  Type type = counterType(g);
  bool isUnsigned =
      g.allows(22) && (type.isInteger(1) || g.chance(type.isIndex() ? 8 : 30));
  // The inner loops of a perfect nest have their bounds defined outside.
  SmallVector<Bounds, 3> nest;
  while (nest.size() < levels)
    nest.push_back(someBounds(g, type, isUnsigned));
  for (; siblings; --siblings)
    buildFor(g, nest, isUnsigned);
  return true;
}

static void buildIf(ProgramBuilder &g, Value test,
                    function_ref<void()> enter = nullptr) {
  Branches branches(g, 2, enter);
  auto op = scf::IfOp::create(g, branches.resultTypes(), test, false, false);
  branches.attachTo<scf::YieldOp>(op);
  if (op.getNumResults() == 0 && llvm::hasSingleElement(*op.elseBlock()))
    op.getElseRegion().getBlocks().clear();
}

namespace {

/// An scf.while that counts. Its condition forwards any of the values at hand,
/// in any order and any number of times.
class WhileLoop {
public:
  explicit WhileLoop(ProgramBuilder &g)
      : g(g), type(g.chance(50) ? Type(g.getIndexType()) : g.getI32Type()),
        bounds(someBounds(g, type)),
        countsFirst(bounds.range.isSmall() && g.chance(30)) {}

  void build() {
    Values inits = Carried(g, g.oneOf({0, 1, 1, 2, 3})).inits();
    for (Value init : inits) {
      state.push_back(g.factOf(init));
      state.back().root = nullptr;
    }
    counterAt = g.below(inits.size() + 1);
    inits.insert(inits.begin() + counterAt, bounds.lower);

    auto *before = new Block, *after = new Block;
    for (Value init : inits)
      before->addArgument(init.getType(), g.getLoc());
    buildBefore(before);
    buildAfter(after);
    auto loop = scf::WhileOp::create(g, after->getArgumentTypes(), inits);
    adopt(loop.getBefore(), before);
    adopt(loop.getAfter(), after);
    for (auto [result, model] : llvm::zip(loop.getResults(), forwarded))
      g.addLike(result, model);
  }

private:
  Value isRunning(Value value, bool holds = true) {
    using enum arith::CmpIPredicate;
    if (g.chance(25))
      return arith::CmpIOp::create(g, holds ? sgt : sle, bounds.upper, value);
    return arith::CmpIOp::create(g, holds ? slt : sge, value, bounds.upper);
  }

  void buildBefore(Block *block) {
    Scope scope(g, block);
    g.place.runs *= bounds.trips + 1;
    Values operands(block->getArguments());
    counter = operands[counterAt];
    operands.erase(operands.begin() + counterAt);
    g.add(counter);
    for (auto [argument, model] : llvm::zip(operands, state))
      g.addLike(argument, model);
    if (countsFirst)
      counter = arith::AddIOp::create(g, counter, bounds.step);
    Value test = isRunning(counter);
    if (g.chance(15))
      test = arith::AndIOp::create(g, test, condition(g));
    if (countsFirst || g.chance(35)) {
      g.add(test);
      g.statements(g.nestedOps() / 2);
    }
    if (g.chance(15))
      buildIf(g, test);
    llvm::erase_if(operands, [&](Value) { return g.chance(15); });
    for (Value value : finish(scope))
      if (value != test || g.chance(20))
        operands.push_back(value);
    operands.insert(operands.begin() + std::min(counterAt, operands.size()),
                    counter);
    if (g.chance(g.theme.odd))
      operands.push_back(g.oneOf({g.among(operands), test, bounds.upper}));
    if (g.chance(g.theme.odd))
      g.shuffle(operands);
    scf::ConditionOp::create(g, test, operands);
    for (Value operand : operands) {
      forwarded.push_back(g.factOf(operand));
      forwarded.back().root = nullptr;
    }
  }

  void buildAfter(Block *block) {
    Scope scope(g, block);
    g.place.runs *= bounds.trips + 1;
    Value next;
    for (const Fact &model : forwarded) {
      Fact &argument =
          g.addLike(block->addArgument(model.type, g.getLoc()), model);
      if (model.value == counter) {
        argument.range = bounds.range;
        next = argument.value;
      }
    }
    if (g.chance(12))
      g.add(isRunning(next, g.chance(50)));
    if (!state.empty() && g.chance(countsFirst ? 30 : 85))
      g.statements(g.nestedOps() / 2);
    Values yields = finishLike(scope, state);
    if (!countsFirst)
      next = arith::AddIOp::create(g, next, bounds.step);
    yields.insert(yields.begin() + counterAt, next);
    scf::YieldOp::create(g, yields);
  }

  ProgramBuilder &g;
  Type type;
  Bounds bounds;
  bool countsFirst;
  SmallVector<Fact> state, forwarded;
  size_t counterAt = 0;
  /// As the condition forwards it.
  Value counter;
};

} // namespace

/// An scf.if whose test makes a value safe as an index or as a divisor.
static bool guardedIf(ProgramBuilder &g) {
  Value value = g.has("memref") || g.has("tensor")
                    ? someValue(g, g.getIndexType())
                    : subject(g, Number::Integer);
  if (!mayNest(g) || !value || widthOf(value.getType()) < 8)
    return false;
  bool isIndex = value.getType().isIndex() && g.chance(70);
  int64_t limit = isIndex ? g.among(g.theme.extents) : 0;
  using enum arith::CmpIPredicate;
  Value test = arith::CmpIOp::create(g, isIndex ? ult : sgt, value,
                                     constant(g, value.getType(), limit));
  buildIf(g, test, [&] {
    Fact &fact = g.add(value);
    fact.range = isIndex ? Range{0, limit - 1} : Range{1, INT64_MAX};
    fact.isRefinement = true;
  });
  return true;
}

static bool ifOp(ProgramBuilder &g) {
  if (!mayNest(g))
    return false;
  Value test = condition(g);
  buildIf(g, test);
  if (g.chance(15)) {
    if (g.chance(40))
      test = arith::XOrIOp::create(g, test, constant(g, test.getType(), 1));
    buildIf(g, test);
  }
  return true;
}

/// An scf.if that holds nothing but another, and yields what that does.
static bool nestedIf(ProgramBuilder &g) {
  if (!mayNest(g))
    return false;
  Value outerTest = condition(g), innerTest = condition(g);
  auto *then = new Block;
  Values others;
  SmallVector<Fact> models;
  {
    Scope scope(g, then);
    Branches branches(g, 1);
    auto inner =
        scf::IfOp::create(g, branches.resultTypes(), innerTest, false, false);
    branches.attachTo<scf::YieldOp>(inner);
    for (Value result : inner.getResults())
      models.push_back(g.factOf(result));
    scf::YieldOp::create(g, inner.getResults());
  }
  for (Fact &model : models) {
    model.root = nullptr;
    others.push_back(valueLike(g, model));
  }
  auto outer = scf::IfOp::create(g, ValueRange(others).getTypes(), outerTest,
                                 false, false);
  adopt(outer.getThenRegion(), then);
  for (auto [result, model] : llvm::zip(outer.getResults(), models))
    g.addLike(result, model);
  if (others.empty())
    return true;
  OpBuilder::InsertionGuard guard(g);
  for (auto op :
       {outer, cast<scf::IfOp>(then->getTerminator()->getPrevNode())}) {
    g.setInsertionPointToEnd(&op.getElseRegion().emplaceBlock());
    scf::YieldOp::create(g, others);
  }
  return true;
}

static bool indexSwitch(ProgramBuilder &g) {
  if (!mayNest(g))
    return false;
  Value flag = g.chance(50) ? indexIn(g, 0, 3) : someValue(g, g.getIndexType());
  SmallVector<int64_t> cases;
  for (int64_t value = g.between(-1, 1), count = g.between(1, 3); count;
       --count, value += g.between(1, 2))
    cases.push_back(g.chance(4) ? value + (int64_t(1) << 32) : value);
  Branches branches(g, cases.size() + 1);
  branches.attachTo<scf::YieldOp>(scf::IndexSwitchOp::create(
      g, branches.resultTypes(), flag, cases, cases.size()));
  return true;
}

static bool executeRegion(ProgramBuilder &g) {
  if (!mayNest(g))
    return false;
  Branches branches(g, 1);
  branches.attachTo<scf::YieldOp>(scf::ExecuteRegionOp::create(
      g, branches.resultTypes(), g.allows(22) && g.chance(25)));
  return true;
}

void addSCFGenerators(Generators &generators) {
  generators.addDialects<scf::SCFDialect>();
  auto loops = [](unsigned siblings, unsigned levels) {
    return [=](ProgramBuilder &g) { return forLoops(g, siblings, levels); };
  };
  generators.addOp("scf.for", {"scf.for", 30, loops(1, 1)});
  generators.addOp("scf.for", {"scf.for siblings", 3, loops(2, 1)});
  generators.addOp("scf.for", {"scf.for nest", 5, loops(1, 2)});
  generators.addOp("scf.for", {"scf.for deep nest", 1, loops(1, 3)});
  generators.addOp("scf", {"scf.while", 15, [](ProgramBuilder &g) {
                             if (!mayLoop(g))
                               return false;
                             WhileLoop(g).build();
                             return true;
                           }});
  generators.addOp("scf", {"scf.if", 30, ifOp});
  generators.addOp("scf", {"scf.if as a guard", 5, guardedIf});
  generators.addOp("scf", {"scf.if nest", 5, nestedIf});
  generators.addOp("scf", {"scf.index_switch", 6, indexSwitch});
  generators.addOp("scf", {"scf.execute_region", 4, executeRegion});
}

} // namespace lockstep::inline gen
