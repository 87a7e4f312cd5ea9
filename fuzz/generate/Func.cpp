// Generates the `func` dialect: the entry, callees, calls and events.

#include "fuzz/generate/Dialects.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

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
  // Results that are also used, returned twice, or passed straight through.
  while (values.size() < 10 && g.chance(g.theme.repeats)) {
    Value again = g.pick([&](const Fact &fact) {
      if (!fact.root)
        return !isa<NoneType>(fact.type) && scope.outlives(fact);
      return isa<BlockArgument>(fact.value) && !fact.isResult && !endsInGraph &&
             g.has("memref.life") && scope.outlives(fact) &&
             mayAccess(g, fact, Access::Write);
    });
    if (!values.empty() && (!again || g.chance(20)))
      again = g.among(values);
    if (!again)
      break;
    values.insert(values.begin() + g.below(values.size() + 1), again);
  }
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
  // The usual builder makes a dictionary, which costs as much as ten ops.
  func::FuncOp::Properties properties;
  properties.sym_name = g.getStringAttr(name);
  properties.function_type =
      TypeAttr::get(g.getFunctionType(body.getArgumentTypes(), types));
  auto function =
      func::FuncOp::create(g, TypeRange(), ValueRange(), properties);
  function.getBody().takeBody(body);
  return function;
}

void buildEntry(ProgramBuilder &g, StringRef name, unsigned ops) {
  Region body;
  SmallVector<Fact> results;
  {
    // With hardly any arguments, all is left to the folders.
    FunctionScope scope(g, &body.emplaceBlock(),
                        g.theme.constants > 75 ? 1 : g.between(3, 6));
    results = buildBody(scope, ops);
  }
  createFunction(g, name, body, results);
}

/// Replaces an argument by two of half its width.
static void splitArgument(ProgramBuilder &g, BlockArgument whole, Type half) {
  Type type = whole.getType();
  Block *entry = whole.getOwner();
  auto part = [&] {
    return arith::ExtUIOp::create(g, type,
                                  entry->addArgument(half, g.getLoc()));
  };
  Value low = part(), high = part();
  Value width = arith::ConstantIntOp::create(g, type, widthOf(half));
  whole.replaceAllUsesWith(
      arith::OrIOp::create(g, low, arith::ShLIOp::create(g, high, width)));
  entry->eraseArgument(whole.getArgNumber());
}

void buildEntryOfHalves(ProgramBuilder &g) {
  buildEntry(g, "f", g.opsLeft());
  auto entry = g.module.lookupSymbol<func::FuncOp>("f");
  auto halfOf = [&](Value value) -> Type {
    auto type = dyn_cast<IntegerType>(value.getType());
    bool isWide = type && type.getWidth() >= 16 &&
                  llvm::is_contained(g.theme.types, type);
    return isWide ? g.getIntegerType(type.getWidth() / 2) : nullptr;
  };
  g.setInsertionPointToStart(&entry.front());
  for (BlockArgument argument : llvm::to_vector(entry.getArguments()))
    if (Type half = halfOf(argument))
      splitArgument(g, argument, half);
  Values results;
  entry.walk([&](func::ReturnOp exit) {
    g.setInsertionPoint(exit);
    results.clear();
    for (Value value : exit.getOperands()) {
      if (Type half = halfOf(value)) {
        Value width =
            arith::ConstantIntOp::create(g, value.getType(), widthOf(half));
        results.push_back(arith::TruncIOp::create(g, half, value));
        value = arith::TruncIOp::create(
            g, half, arith::ShRUIOp::create(g, value, width));
      }
      results.push_back(value);
    }
    exit->setOperands(results);
  });
  entry.setType(g.getFunctionType(entry.getBody().getArgumentTypes(),
                                  ValueRange(results).getTypes()));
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

static ValueRange call(ProgramBuilder &g, func::FuncOp callee,
                       ArrayRef<Fact> arguments) {
  for (const Fact &argument : arguments)
    if (argument.root && argument.storage != Storage::Constant)
      noteAccess(g, argument.value, Access::Write);
  if (callee.isExternal() || g.chance(92))
    return func::CallOp::create(g, callee, valuesOf(arguments)).getResults();
  Value pointer = func::ConstantOp::create(g, callee.getFunctionType(),
                                           callee.getSymName());
  return func::CallIndirectOp::create(g, pointer, valuesOf(arguments))
      .getResults();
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
  if (g.chance(90))
    callee.setPrivate();
  if (g.allows(22) && g.chance(8))
    callee.setNoInline(true);
  for (auto [result, model] : llvm::zip(call(g, callee, arguments), results))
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
    if (g.chance(50))
      perturb(g, callee.getBody());
  }
  for (auto [result, model] : llvm::zip(call(g, callee, arguments), results))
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
  callee.setPrivate();
  g.addAll(call(g, callee, arguments));
  return true;
}

/// A function that calls itself, to a depth that its caller gives.
static bool recursion(ProgramBuilder &g) {
  if (g.frame.callDepth > 0 || !mayLoop(g))
    return false;
  Type index = g.getIndexType(), type = someType(g);
  Values operands = {indexIn(g, 0, 3), someValue(g, type), someValue(g, type)};
  auto callee =
      func::FuncOp::create(g.getLoc(), g.freshName("recursive"),
                           g.getFunctionType({index, type, type}, type));
  callee.setPrivate();
  g.module.push_back(callee);
  {
    Block *entry = callee.addEntryBlock();
    FunctionScope scope(g, entry, 0);
    g.place.runs *= 4;
    g.addAll(entry->getArguments().drop_front());
    Value depth = entry->getArgument(0);
    Value goesOn = arith::CmpIOp::create(g, arith::CmpIPredicate::sgt, depth,
                                         indexConstant(g, 0));
    auto branch = scf::IfOp::create(g, type, goesOn, /*withElseRegion=*/true);
    func::ReturnOp::create(g, branch.getResults());
    for (Region *region : branch.getRegions()) {
      Scope side(g, &region->front());
      if (g.chance(60))
        g.compute();
      if (region == &branch.getThenRegion()) {
        Values inner = {arith::SubIOp::create(g, depth, indexConstant(g, 1)),
                        someValue(g, type)};
        inner.push_back(partner(g, inner.back()));
        g.addAll(func::CallOp::create(g, callee, inner).getResults());
      }
      scf::YieldOp::create(g, finishLike(side, Fact{.type = type}));
    }
  }
  return built(g, func::CallOp::create(g, callee, operands).getResult(0));
}

static bool print(ProgramBuilder &g) {
  return !g.place.isUnordered &&
         vector::PrintOp::create(g, someValue(g, g.getI32Type()));
}

void addFuncGenerators(Generators &generators) {
  generators.addDialects<func::FuncDialect>();
  generators.addOp("func", {"func.call", 10, callNewFunction});
  generators.addOp("func", {"recursion", 1, recursion});
  generators.addOp("func.events", {"vector.print", 4, print, 19});
  generators.addOp("func.events", {"func.call of a declaration", 10, event});
}

} // namespace lockstep::inline gen
