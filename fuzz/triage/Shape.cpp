// The traits of a reduced program.

#include "fuzz/triage/Shape.h"

#include "fuzz/triage/Group.h"
#include "fuzz/triage/Trace.h"
#include "oracle/interpret/Interpreter.h"
#include "oracle/interpret/Json.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/CastInterfaces.h"
#include "mlir/Interfaces/VectorInterfaces.h"

using namespace mlir;

namespace lockstep {
namespace {

using Traits = std::set<std::string>;

StringRef nameOf(Operation *op) { return op->getName().getStringRef(); }

bool isArithmetic(StringRef name) {
  return llvm::is_contained({"arith", "index", "math"}, name.split('.').first);
}

/// Ops that carry a value to where it is seen, whatever the fault.
bool isPlumbing(StringRef name) {
  static constexpr StringLiteral names[] = {"affine.apply",
                                            "affine.load",
                                            "affine.store",
                                            "cf.br",
                                            "memref.alloc",
                                            "memref.alloca",
                                            "memref.copy",
                                            "memref.load",
                                            "memref.store",
                                            "scf.execute_region",
                                            "scf.for",
                                            "scf.if",
                                            "scf.while",
                                            "tensor.cast",
                                            "tensor.empty",
                                            "tensor.extract",
                                            "tensor.from_elements",
                                            "tensor.insert",
                                            "tensor.splat",
                                            "ub.poison",
                                            "vector.broadcast",
                                            "vector.extract",
                                            "vector.print",
                                            "vector.constant_mask",
                                            "vector.create_mask"};
  return isArithmetic(name) || llvm::is_contained(names, name);
}

/// The way in which the run after the pass goes wrong, unless any wrong value
/// or index could lead to that.
std::string getBreach(const Counterexample &counterexample) {
  using Broke = Counterexample::Broke;
  StringRef reason = counterexample.got.reason;
  if (counterexample.broke == Broke::Poison)
    return "poison";
  if (counterexample.broke != Broke::Definedness ||
      reason.contains("out of bounds") || reason.contains("outside") ||
      reason.contains("race") || reason.contains("another size"))
    return "";
  return reason.contains("poison") ? "poison" : ("(" + reason + ")").str();
}

void addCarried(Traits &traits, LoopLikeOpInterface loop) {
  SmallVector<Value> inits(loop.getInits());
  auto carried = loop.getRegionIterArgs();
  std::optional<Value> counter = loop.getSingleInductionVar();
  if (inits.empty() || !counter || isa<ShapedType>(inits.front().getType()))
    return;
  // The rarest comes first: it is the least likely to be there by chance.
  for (auto [own, yielded] : llvm::zip(carried, loop.getYieldedValues()))
    if (yielded == *counter && nameOf(loop) == "affine.for")
      return void(traits.insert("yields-counter"));
  for (auto [own, yielded] : llvm::zip(carried, loop.getYieldedValues()))
    if (yielded != own && llvm::is_contained(carried, yielded))
      return void(traits.insert("rotates"));
  for (Value init : inits)
    if (llvm::count(loop->getOperands(), init) > 1)
      return void(traits.insert(
          llvm::count(inits, init) > 1 ? "shared-init" : "bound-is-init"));
  if (llvm::any_of(carried, [](Value value) { return !value.use_empty(); }))
    traits.insert("carries");
  else if (isa<affine::AffineForOp>(*loop))
    traits.insert("last-value");
}

void addDivisions(Traits &traits, Operation *op) {
  auto note = [&](ArrayRef<AffineExpr> roots) {
    for (AffineExpr root : roots)
      root.walk([&](AffineExpr expr) {
        if (expr.getKind() == AffineExprKind::CeilDiv)
          traits.insert("ceildiv");
        else if (expr.getKind() == AffineExprKind::FloorDiv ||
                 expr.getKind() == AffineExprKind::Mod)
          traits.insert("floordiv-or-mod");
      });
  };
  op->getAttrDictionary().walk(
      [&](AffineMapAttr map) { note(map.getValue().getResults()); },
      [&](IntegerSetAttr set) { note(set.getValue().getConstraints()); });
}

/// Whether a buffer can be reached under a second name through `op`.
bool makesAlias(Operation *op) {
  return llvm::any_of(op->getResultTypes(), llvm::IsaPred<BaseMemRefType>) &&
         (op->getNumRegions() ||
          llvm::any_of(op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>));
}

void addOp(Traits &traits, Operation *op) {
  StringRef name = nameOf(op);
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  std::optional<Value> counter =
      loop ? loop.getSingleInductionVar() : std::nullopt;
  if (op->hasAttr("unsignedCmp") ||
      (name == "arith.extui" && nameOf(op->getParentOp()) == "linalg.generic"))
    traits.insert("unsigned");
  else if ((counter && counter->getType().isInteger(1)) ||
           (name == "arith.muli" && op->getResult(0).getType().isInteger(1)))
    traits.insert("i1");

  if (auto transfer = dyn_cast<VectorTransferOpInterface>(op)) {
    traits.insert(transfer.getMask() ? "masked" : "transfer");
  } else if (name == "vector.mask") {
    traits.insert("masked");
  } else if (makesAlias(op)) {
    traits.insert(name == "memref.load" ? "buffer-in-buffer" : "alias");
  } else if (name.starts_with("affine.vector_")) {
    traits.insert("vector-access");
  } else if (op->getNumSuccessors() > 1) {
    traits.insert("branches");
  } else if (isTelling(op) && !isPlumbing(name)) {
    traits.insert(name.str());
  }
}

/// The dependences that sibling loops have besides the one from the first's
/// store to the second's load; or the way in which a lone loop walks memory.
void addAccesses(Traits &traits, Operation *root) {
  SmallVector<affine::AffineForOp> loops;
  root->walk([&](affine::AffineForOp loop) { loops.push_back(loop); });
  if (loops.size() == 1 && hasScaledSubscript(loops.front()))
    traits.insert("scaled-subscript");
  llvm::erase_if(loops, [](Operation *loop) {
    return loop->getParentOfType<affine::AffineForOp>();
  });
  if (loops.size() < 2)
    return;
  root->walk([&](affine::AffineStoreOp store) {
    for (Operation *user : store.getMemRef().getUsers()) {
      if (!isa<affine::AffineLoadOp>(user) || !loops.front()->isAncestor(user))
        continue;
      traits.insert(loops.front()->isAncestor(store) ? "first-loop-updates"
                                                     : "overwrites-input");
    }
  });
}

/// Traits that tell the faults of a whole pass apart. Those of one pattern are
/// few, and would only be split by them.
void addPassTraits(Traits &traits, Operation *root) {
  bool affineAccess = false, plainAccess = false, symbolic = false;
  root->walk([&](Operation *op) {
    if (auto loop = dyn_cast<LoopLikeOpInterface>(op))
      addCarried(traits, loop);
    plainAccess |= nameOf(op) == "memref.load" || nameOf(op) == "memref.store";
    if (!isa<affine::AffineLoadOp, affine::AffineStoreOp>(op))
      return;
    affineAccess = true;
    for (Value operand :
         op->getOperands().drop_front(isa<affine::AffineLoadOp>(op) ? 1 : 2))
      symbolic |=
          isa<FunctionOpInterface>(operand.getParentRegion()->getParentOp());
  });
  addAccesses(traits, root);
  if (affineAccess && plainAccess)
    traits.insert("non-affine-access");
  else if (symbolic)
    traits.insert("symbolic-subscript");
}

/// For a fault that has nothing else to go by.
void addArithmetic(Traits &traits, Operation *root) {
  root->walk([&](Operation *op) {
    // In a loop, a cast only lets the counter be seen.
    if (isTelling(op) && isArithmetic(nameOf(op)) &&
        !nameOf(op).starts_with("arith.add") &&
        !(isa<CastOpInterface>(op) &&
          op->getParentOfType<LoopLikeOpInterface>()))
      traits.insert(nameOf(op).str());
  });
  for (const char *carrier : {"arith.extsi", "arith.extui", "arith.trunci"})
    if (traits.size() > 1)
      traits.erase(carrier);
}

/// What the pattern made of the op, where that tells its cases apart.
void addProduct(Traits &traits, Operation *before, Operation *after,
                const Blame &blame) {
  std::vector<std::string> old = getTellingOps(before);
  bool madeAny = false;
  for (StringRef name : getTellingOps(after)) {
    if (llvm::is_contained(old, name))
      continue;
    madeAny = true;
    if (blame.op == "linalg.generic" && name.starts_with("linalg."))
      for (StringRef family : {"conv", "pooling", "mat", "contract", "fill",
                               "copy", "broadcast", "transpose"})
        if (name.contains(family))
          traits.insert(("to-" + family).str());
  }
  // Range and constant analyses have a rule for each op.
  if (!madeAny && isArithmetic(blame.op) && traits.empty() &&
      StringRef(blame.pattern).contains("Constant"))
    traits.insert(blame.op);
}

/// The trait that explains the others, if there is one.
void keepDominant(Traits &traits) {
  for (const char *trait :
       {"buffer-in-buffer", "alias", "func.call", "vector-access",
        "non-affine-access", "yields-counter", "rotates", "shared-init",
        "bound-is-init", "masked"})
    if (traits.contains(trait)) {
      traits = {trait};
      return;
    }
  auto supersede = [&](const char *kept, const char *dropped) {
    if (traits.contains(kept))
      traits.erase(dropped);
  };

  supersede("unsigned", "i1");
  supersede("overwrites-input", "symbolic-subscript");
  supersede("first-loop-updates", "symbolic-subscript");
  supersede("ceildiv", "floordiv-or-mod");
  supersede("floordiv-or-mod", "symbolic-subscript");
  if (traits.size() > 1)
    traits.erase("branches");
}

} // namespace

bool hasScaledSubscript(Operation *loop) {
  bool scaled = false;
  loop->walk([&](Operation *op) {
    auto map = op->getAttrOfType<AffineMapAttr>("map");
    if (map && isa<affine::AffineLoadOp, affine::AffineStoreOp>(op))
      for (AffineExpr subscript : map.getValue().getResults())
        subscript.walk([&](AffineExpr expr) {
          scaled |= expr.getKind() == AffineExprKind::Mul;
        });
  });
  return scaled;
}

bool hasEmptyLoop(const Semantics &semantics, FunctionOpInterface before,
                  const Input &input) {
  // An op with no semantics is an event, which a run records by name.
  IRMapping mapping;
  Operation *module = before->getParentOp();
  OwningOpRef<Operation *> copy = module->clone(mapping);
  std::vector<std::string> loops;
  copy->walk([&](LoopLikeOpInterface loop) {
    auto mark = [&](OpBuilder builder, const Twine &name) {
      builder.create(OperationState(loop.getLoc(), name.str()));
    };
    loops.push_back("mark.loop" + std::to_string(loops.size()));
    mark(OpBuilder(loop), loops.back());
    if (Region *body = loop.getLoopRegions().back(); !body->empty())
      mark(OpBuilder::atBlockBegin(&body->front()), loops.back() + "body");
  });
  core::Program program;
  if (loops.empty() ||
      errorToBool(Translation(semantics).translate(
          cast<FunctionOpInterface>(mapping.lookup(before.getOperation())),
          program)))
    return false;
  Input fitted = input;
  fitInput(fitted, program);
  if (errorToBool(checkInput(fitted, program.signature)))
    return false;
  Interpreter interpreter;
  interpreter.load(program);
  Traits reached;
  for (const Event &event :
       interpreter.run(fitted, {.steps = 100'000, .eventsWrite = false}).events)
    reached.insert(program.externals[event.external].name);
  return llvm::any_of(loops, [&](const std::string &loop) {
    return reached.contains(loop) && !reached.contains(loop + "body");
  });
}

std::set<std::string> getShape(const Semantics &semantics,
                               FunctionOpInterface before, Operation *after,
                               const Blame &blame,
                               const Counterexample &counterexample) {
  Operation *root = before->getParentOp();
  bool byPattern = !blame.pattern.empty();
  std::string breach = getBreach(counterexample);
  // Any op will do to show that a pass is wrong there, and any value.
  if (!byPattern && breach == "poison")
    breach.clear();

  Traits traits;
  bool isEmpty = hasEmptyLoop(semantics, before, counterexample.input);
  bool writes = false, reads = false;
  std::string speculated;
  root->walk([&](Operation *op) {
    addOp(traits, op);
    addDivisions(traits, op);
    reads |= hasEffect<MemoryEffects::Read>(op);
    writes |= hasEffect<MemoryEffects::Write>(op);
    if (counterexample.broke == Counterexample::Broke::Definedness &&
        nameOf(op) == counterexample.got.site.op && !op->getNumRegions() &&
        isMemoryEffectFree(op) && !isa<affine::AffineApplyOp>(op))
      speculated = nameOf(op);
  });
  if (isEmpty && !byPattern && !speculated.empty())
    return {"speculates", speculated};

  if (byPattern) {
    traits.erase(blame.op);
    traits.erase("affine.for");
    traits.erase("func.call");
    if (after)
      addProduct(traits, root, after, blame);
  } else {
    addPassTraits(traits, root);
  }
  keepDominant(traits);
  if (isEmpty && !traits.contains("alias") && !traits.contains("ceildiv") &&
      !traits.contains("scf.parallel") && !traits.contains("scf.forall")) {
    traits = {"empty-loop"};
    if (!byPattern && reads && !writes)
      traits.insert("reads");
    // The reason says enough, and may hold of loops that are not empty too.
    if (breach.starts_with("("))
      traits.clear();
  }
  if (traits.empty() && !byPattern && !reads && !writes && breach.empty())
    addArithmetic(traits, root);
  if (!breach.empty())
    traits.insert(breach);
  return traits;
}

} // namespace lockstep
