// Generates the `func` dialect: the entry, callees, calls and events.

#include "fuzz/generate/Dialects.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;

namespace lockstep::inline gen {

/// Builds the statements and the returns of the function that `scope` is the
/// entry of, and gives what its results are like.
static SmallVector<Fact> buildBody(FunctionScope &scope, unsigned ops) {
  ProgramBuilder &g = scope.g;
  bool endsInGraph = g.has("cf") && g.chance(20);
  // Using up what is left over takes ops too.
  g.statements(endsInGraph ? ops / 3 : ops - ops / 8);
  SmallVector<Fact> results;
  Values values = finish(scope, /*buffersEscape=*/!endsInGraph);
  for (Value value : values) {
    results.push_back(g.factOf(value));
    results.back().root = nullptr;
  }
  auto exit = [&](ValueRange last) { func::ReturnOp::create(g, last); };
  if (endsInGraph && !results.empty())
    buildGraph(g, results, exit);
  else
    exit(values);
  return results;
}

static func::FuncOp createFunction(ProgramBuilder &g, StringRef name,
                                   Region &body, ArrayRef<Fact> results) {
  auto types = llvm::map_to_vector(
      results, [](const Fact &fact) { return fact.value.getType(); });
  auto function = func::FuncOp::create(
      g, name, g.getFunctionType(body.getArgumentTypes(), types));
  function.getBody().takeBody(body);
  return function;
}

void buildEntry(ProgramBuilder &g, StringRef name, unsigned ops) {
  Region body;
  SmallVector<Fact> results;
  {
    FunctionScope scope(g, &body.emplaceBlock(), g.between(3, 6));
    results = buildBody(scope, ops);
  }
  createFunction(g, name, body, results);
}

static SmallVector<Fact> someArguments(ProgramBuilder &g) {
  SmallVector<Fact> arguments;
  for (unsigned count = g.between(1, 3); count; --count) {
    bool wantsBuffer = arguments.empty() && g.has("memref");
    Value value = g.pick([&](const Fact &fact) {
      if (kindOf(fact.type) == Kind::Buffer)
        return isStatic(fact.extents) && mayAccess(g, fact, Access::Read);
      return !wantsBuffer && !fact.root && isStatic(fact.extents);
    });
    if (!value || g.chance(15))
      value = g.chance(50) ? someConstant(g, someType(g))
                           : someValue(g, someType(g));
    Fact &argument = arguments.emplace_back(g.factOf(value));
    // Another call may pass another constant.
    if (argument.range.low == argument.range.high)
      argument.range = {};
    bool isReadOnly = argument.root && !mayAccess(g, argument, Access::Write);
    argument.storage = isReadOnly ? Storage::Constant : Storage::Borrowed;
  }
  return arguments;
}

static Values valuesOf(ArrayRef<Fact> facts) {
  return llvm::map_to_vector<4>(facts,
                                [](const Fact &fact) { return fact.value; });
}

static func::CallOp call(ProgramBuilder &g, func::FuncOp callee,
                         ArrayRef<Fact> arguments) {
  callee.setPrivate();
  for (const Fact &argument : arguments)
    if (argument.root && argument.storage != Storage::Constant)
      noteAccess(g, argument.value, Access::Write);
  return func::CallOp::create(g, callee, valuesOf(arguments));
}

static bool callNewFunction(ProgramBuilder &g) {
  if (g.frame.callDepth >= 2 || !mayNest(g))
    return false;
  SmallVector<Fact> arguments = someArguments(g), results;
  Region body;
  {
    Block &entry = body.emplaceBlock();
    FunctionScope scope(g, &entry, 0);
    for (const Fact &argument : arguments) {
      Fact &parameter = g.add(entry.addArgument(argument.type, g.getLoc()));
      parameter.extents = argument.extents;
      parameter.storage = argument.storage;
      parameter.range = argument.range;
    }
    results = buildBody(scope, g.nestedOps() / 2);
  }
  func::FuncOp callee;
  {
    OpBuilder::InsertionGuard guard(g);
    g.setInsertionPointToEnd(g.module.getBody());
    callee = createFunction(g, g.freshName("callee"), body, results);
  }
  func::CallOp first = call(g, callee, arguments);
  for (auto [result, model] : llvm::zip(first.getResults(), results))
    g.addLike(result, model);
  if (!g.chance(35))
    return true;

  // A second call, or a call to a twin, with some other arguments.
  for (Fact &argument : arguments)
    if (isNumber(argument.type) && !argument.range.isSmall() && g.chance(60))
      argument.value = partner(g, argument.value);
  if (g.chance(25)) {
    callee = callee.clone();
    callee.setSymName(g.freshName("callee"));
    g.module.push_back(callee);
  }
  for (auto [result, model] :
       llvm::zip(call(g, callee, arguments).getResults(), results))
    g.addLike(result, model);
  return true;
}

/// A call to a declaration, which no pass may drop, repeat or reorder.
static bool event(ProgramBuilder &g) {
  if (g.place.isUnordered)
    return false;
  SmallVector<Fact> arguments = someArguments(g);
  llvm::erase_if(arguments, [](const Fact &fact) {
    return fact.storage == Storage::Constant;
  });
  SmallVector<Type> results(g.below(2), someType(g));
  func::FuncOp callee;
  {
    OpBuilder::InsertionGuard guard(g);
    g.setInsertionPointToEnd(g.module.getBody());
    callee = func::FuncOp::create(
        g, g.freshName("event"),
        g.getFunctionType(ValueRange(valuesOf(arguments)).getTypes(), results));
  }
  g.addAll(call(g, callee, arguments).getResults());
  return true;
}

void addFuncGenerators(Generators &generators) {
  generators.addDialects<func::FuncDialect>();
  generators.addOp("func", {"func.call", 10, callNewFunction});
  generators.addOp("func.events", {"func.call of a declaration", 10, event});
}

} // namespace lockstep::inline gen
