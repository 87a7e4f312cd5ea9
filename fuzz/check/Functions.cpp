// Chooses functions, pairs them, and follows the symbols that they use.

#include "fuzz/check/Functions.h"

#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"

using namespace lockstep;
using namespace mlir;

namespace {
struct Listed {
  FunctionOpInterface function;
  /// The names of the modules around it, then its own.
  std::string name;
  /// The same with a number for each nameless module, so that it is unique.
  std::string path;
  /// It is chosen only because something other than a call names it.
  bool escapes = false;
};
} // namespace

/// Scripts for passes look like functions, but are not part of the program.
static bool isScript(Operation *op) {
  StringRef dialect = op->getName().getDialectNamespace();
  return dialect == "transform" || dialect == "pdl" || dialect == "pdl_interp";
}

static void listInto(Operation *scope, const std::string &name,
                     const std::string &path, std::vector<Listed> &list) {
  unsigned numNameless = 0;
  for (Region &region : scope->getRegions())
    for (Operation &op : region.getOps()) {
      if (op.getNumRegions() == 0 || isScript(&op))
        continue;
      auto symbol =
          op.getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
      std::string own = symbol ? symbol.str() : "";
      if (auto function = dyn_cast<FunctionOpInterface>(op))
        list.push_back({function, name + own, path + own});
      else if (symbol)
        listInto(&op, name + own + "::", path + own + "::", list);
      else
        listInto(&op, name, path + std::to_string(++numNameless) + "::", list);
    }
}

static std::vector<Listed> listFunctions(Operation *module) {
  std::vector<Listed> list;
  listInto(module, "", "", list);
  if (list.size() == 1)
    return list;
  llvm::StringMap<unsigned> counts;
  for (const Listed &listed : list)
    ++counts[listed.name];
  for (Listed &listed : list)
    if (counts[listed.name] > 1)
      listed.name = listed.path;
  return list;
}

/// Null for a symbol that is not defined.
static Operation *lookUp(Operation *from, SymbolRefAttr symbol,
                         SymbolTableCollection &tables) {
  for (Operation *scope = from; scope; scope = scope->getParentOp())
    if (scope->hasTrait<OpTrait::SymbolTable>())
      if (Operation *found = tables.lookupSymbolIn(scope, symbol))
        return found;
  return nullptr;
}

/// Visits the symbols that `op` itself names.
static void forEachSymbol(Operation *op,
                          function_ref<void(SymbolRefAttr)> visit) {
  // Gathering attributes is slow, and most ops are known to name no symbol.
  static constexpr StringLiteral plainDialects[] = {
      "arith", "scf", "cf", "math", "index", "affine", "vector"};
  if (llvm::is_contained(plainDialects, op->getName().getDialectNamespace()))
    return;
  op->getAttrDictionary().walk<WalkOrder::PreOrder>([&](SymbolRefAttr symbol) {
    visit(symbol);
    return WalkResult::skip();
  });
}

/// Visits the definitions of the symbols that are named in `root`.
static void forEachUsed(Operation *root, SymbolTableCollection &tables,
                        function_ref<void(Operation *)> visit) {
  root->walk([&](Operation *op) {
    forEachSymbol(op, [&](SymbolRefAttr symbol) {
      if (Operation *used = lookUp(op, symbol, tables))
        visit(used);
    });
  });
}

static void markReached(Operation *root, SymbolTableCollection &tables,
                        DenseSet<Operation *> &reached) {
  SmallVector<Operation *> pending = {root};
  while (!pending.empty())
    if (Operation *op = pending.pop_back_val(); reached.insert(op).second)
      forEachUsed(op, tables,
                  [&](Operation *used) { pending.push_back(used); });
}

/// The symbols that something other than a direct call names. Who calls such a
/// function in the end, and with what, cannot be seen.
static DenseSet<Operation *> findEscaping(Operation *module,
                                          SymbolTableCollection &tables) {
  DenseSet<Operation *> escaping;
  module->walk([&](Operation *op) {
    auto call = dyn_cast<CallOpInterface>(op);
    forEachSymbol(op, [&](SymbolRefAttr symbol) {
      if (!call || call.getCallableForCallee() != CallInterfaceCallable(symbol))
        escaping.insert(lookUp(op, symbol, tables));
    });
  });
  return escaping;
}

static std::vector<Listed> choose(Operation *module) {
  std::vector<Listed> list = listFunctions(module);
  llvm::erase_if(list, [](Listed &one) { return one.function.isExternal(); });
  // The module is the whole program, so it has every caller of a `nested` one.
  auto isPrivate = [](Listed &one) { return !one.function.isPublic(); };
  if (llvm::none_of(list, isPrivate))
    return list;

  SymbolTableCollection tables;
  DenseSet<Operation *> called, reached;
  for (Listed &caller : list)
    forEachUsed(caller.function, tables, [&](Operation *used) {
      if (used != caller.function)
        called.insert(used);
    });
  auto isRoot = [&](Listed &one) {
    return !isPrivate(one) || !called.contains(one.function);
  };
  for (Listed &one : list)
    if (isRoot(one))
      markReached(one.function, tables, reached);
  // Private functions that call only each other have no caller to stand in.
  DenseSet<Operation *> escaping = findEscaping(module, tables);
  auto hasStandIn = [&](Listed &one) {
    return !isRoot(one) && reached.contains(one.function);
  };
  for (Listed &one : list)
    one.escapes = hasStandIn(one) && escaping.contains(one.function);
  llvm::erase_if(list,
                 [&](Listed &one) { return hasStandIn(one) && !one.escapes; });
  return list;
}

std::vector<FunctionPair> lockstep::chooseFunctions(Operation *module) {
  std::vector<FunctionPair> pairs;
  for (Listed &listed : choose(module))
    pairs.push_back({std::move(listed.name), listed.function});
  return pairs;
}

std::vector<FunctionPair> lockstep::pairFunctions(Operation *before,
                                                  Operation *after) {
  llvm::StringMap<FunctionOpInterface> byPath, byName;
  for (const Listed &listed : listFunctions(after)) {
    byPath[listed.path] = listed.function;
    byName[listed.name] = listed.function;
  }
  std::vector<FunctionPair> pairs;
  std::vector<Listed> chosen = choose(before);
  SymbolTableCollection tables;
  DenseSet<Operation *> escaping;
  if (llvm::any_of(chosen, [](Listed &one) { return one.escapes; }))
    escaping = findEscaping(after, tables);
  for (Listed &listed : chosen) {
    FunctionOpInterface namesake = byPath.lookup(listed.path);
    if (!namesake)
      namesake = byName.lookup(listed.name);
    // Nothing can call it, so nothing can tell that it is gone.
    if (!namesake && !listed.function.isPublic())
      continue;
    // Once the pass has found all its callers, it may fit the function to them.
    if (listed.escapes && !escaping.contains(namesake))
      continue;
    pairs.push_back({std::move(listed.name), listed.function, namesake});
  }
  return pairs;
}

FunctionOpInterface lockstep::findFunction(Operation *module, StringRef name) {
  for (const Listed &listed : listFunctions(module))
    if (listed.name == name || listed.path == name)
      return listed.function;
  return nullptr;
}

namespace {
/// Compares ops exactly. MLIR's own equivalence lets the operands of an op that
/// claims to commute change places, and such a claim is under test.
class Matcher {
public:
  explicit Matcher(SymbolTableCollection &tables) : tables(tables) {}

  bool matchWithAllUsed(Operation *before, Operation *after) {
    pending.push_back({before, after});
    while (!pending.empty()) {
      auto [left, right] = pending.pop_back_val();
      if (seen.insert({left, right}).second && !match(left, right))
        return false;
    }
    // A use may come before its definition in the text.
    return llvm::all_of(uses, [&](auto use) {
      return definitions.lookup(use.first) == use.second;
    });
  }

private:
  bool match(Operation *left, Operation *right) {
    if (!left || !right)
      return left == right;
    OperationName name = left->getName();
    if (name != right->getName() ||
        left->getRawDictionaryAttrs() != right->getRawDictionaryAttrs() ||
        left->getResultTypes() != right->getResultTypes() ||
        left->getNumOperands() != right->getNumOperands() ||
        left->getNumSuccessors() != right->getNumSuccessors() ||
        left->getNumRegions() != right->getNumRegions() ||
        !name.compareOpProperties(left->getPropertiesStorage(),
                                  right->getPropertiesStorage()))
      return false;
    for (auto [a, b] : llvm::zip(left->getOperands(), right->getOperands()))
      uses.push_back({a.getImpl(), b.getImpl()});
    for (auto [a, b] : llvm::zip(left->getSuccessors(), right->getSuccessors()))
      uses.push_back({a, b});
    define(left->getResults(), right->getResults());
    forEachSymbol(left, [&](SymbolRefAttr symbol) {
      pending.push_back(
          {lookUp(left, symbol, tables), lookUp(right, symbol, tables)});
    });
    return llvm::all_of_zip(
        left->getRegions(), right->getRegions(), [&](Region &a, Region &b) {
          return llvm::all_of_zip(
              a, b, [&](Block &x, Block &y) { return match(x, y); });
        });
  }

  bool match(Block &left, Block &right) {
    if (left.getArgumentTypes() != right.getArgumentTypes())
      return false;
    definitions[&left] = &right;
    define(left.getArguments(), right.getArguments());
    return llvm::all_of_zip(
        left, right, [&](Operation &a, Operation &b) { return match(&a, &b); });
  }

  void define(ValueRange left, ValueRange right) {
    for (auto [a, b] : llvm::zip(left, right))
      definitions[a.getImpl()] = b.getImpl();
  }

  SymbolTableCollection &tables;
  SmallVector<std::pair<Operation *, Operation *>> pending;
  llvm::SmallDenseSet<std::pair<Operation *, Operation *>> seen;
  /// Of values and of blocks.
  DenseMap<void *, void *> definitions;
  SmallVector<std::pair<void *, void *>, 128> uses;
};
} // namespace

bool lockstep::isUnchanged(const FunctionPair &pair,
                           SymbolTableCollection &tables) {
  return pair.after &&
         Matcher(tables).matchWithAllUsed(pair.before, pair.after);
}

bool lockstep::isUnchanged(const FunctionPair &pair) {
  SymbolTableCollection tables;
  return isUnchanged(pair, tables);
}

void lockstep::keepOnlyFunctions(ModuleOp module, ArrayRef<FunctionPair> kept) {
  SymbolTableCollection tables;
  DenseSet<Operation *> needed;
  for (const FunctionPair &pair : kept)
    markReached(pair.before, tables, needed);
  // Whatever is not a function stays, and so does all that it names.
  module.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isa<FunctionOpInterface>(op))
      return WalkResult::skip();
    forEachSymbol(op, [&](SymbolRefAttr symbol) {
      if (Operation *used = lookUp(op, symbol, tables))
        markReached(used, tables, needed);
    });
    return WalkResult::advance();
  });
  for (Listed &listed : listFunctions(module))
    if (!needed.contains(listed.function))
      listed.function.erase();
}

void lockstep::keepOnlyFunction(ModuleOp module, StringRef name) {
  if (FunctionOpInterface function = findFunction(module, name))
    keepOnlyFunctions(module, FunctionPair{name.str(), function});
}
