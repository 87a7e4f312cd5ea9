// Watches a pipeline through MLIR's actions.

#include "fuzz/triage/Blame.h"

#include "fuzz/triage/reduce/Candidate.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "llvm/ADT/ScopeExit.h"

using namespace mlir;

namespace lockstep {

std::string getPatternName(StringRef printedAction, StringRef op) {
  StringRef name = printedAction.split("pattern: ").second;
  if (name.empty() || name.contains("FnPattern"))
    return ("rewrite of " + op).str();
  name = name.take_until([](char c) { return c == '<'; });
  return name.substr(name.rfind(':') + 1).str();
}

namespace {

std::string print(const tracing::Action &action) {
  std::string text;
  llvm::raw_string_ostream os(text);
  action.print(os);
  return text;
}

/// Null unless the action applies a pattern.
Operation *getPatternRoot(const tracing::Action &action) {
  if (action.getTag() != ApplyPatternAction::tag)
    return nullptr;
  return dyn_cast<Operation *>(action.getContextIRUnits().front());
}

/// Changes whenever the IR does. `OperationFingerPrint` is ten times slower.
llvm::hash_code hashIdentity(Operation *root) {
  llvm::hash_code hash = 0;
  root->walk([&](Operation *op) {
    hash =
        llvm::hash_combine(hash, op, op->getName(), op->getBlock(),
                           op->getRawDictionaryAttrs(), op->hashProperties());
    for (Value operand : op->getOperands())
      hash = llvm::hash_combine(hash, operand);
    for (Block *successor : op->getSuccessors())
      hash = llvm::hash_combine(hash, successor);
  });
  return hash;
}

class Watcher {
public:
  Watcher(Trial &trial, ModuleOp before, StringRef function, const Fault &fault)
      : trial(trial), before(before), function(function), fault(fault),
        lastRight(before.clone()) {}

  void operator()(function_ref<void()> transform,
                  const tracing::Action &action);
  Blame conclude();

private:
  /// Nothing if the program cannot be judged as it stands.
  std::optional<bool> isWrong(ModuleOp module, bool exactly = false);
  void noteChange(const Blame &step);
  Blame findFold();

  Trial &trial;
  ModuleOp before;
  StringRef function;
  const Fault &fault;

  ModuleOp module;
  llvm::hash_code hash = 0;
  OwningOpRef<ModuleOp> lastRight;
  /// The step since which the program has been wrong.
  std::optional<Blame> culprit;
  unsigned patternDepth = 0;
  /// Inside a dialect conversion, where the IR means nothing until the end: the
  /// patterns that changed it, by name.
  std::optional<std::map<std::string, Blame>> converting;
};

std::optional<bool> Watcher::isWrong(ModuleOp current, bool exactly) {
  bool valid = succeeded(verify(current));
  if (!fault.counterexample)
    return !valid;
  if (!valid)
    return std::nullopt;
  Fault now =
      trial.judge(before, current, function, &fault.counterexample->input, 1);
  if (exactly)
    return now.isLike(fault) && now.reason == fault.reason;
  if (now.verdict == fault.verdict || now.verdict == Verdict::Miscompile)
    return true;
  if (now.verdict == Verdict::Tested || now.differs())
    return false;
  return std::nullopt;
}

void Watcher::noteChange(const Blame &step) {
  std::optional<bool> wrong = isWrong(module);
  if (wrong == false) {
    lastRight = module.clone();
    culprit.reset();
  } else if (wrong && !culprit) {
    culprit = step;
  }
}

void Watcher::operator()(function_ref<void()> transform,
                         const tracing::Action &action) {
  if (!module && !action.getContextIRUnits().empty())
    if (auto *op = dyn_cast<Operation *>(action.getContextIRUnits().front())) {
      while (op->getParentOp())
        op = op->getParentOp();
      module = dyn_cast<ModuleOp>(op);
      hash = hashIdentity(op);
    }
  if (!module || patternDepth)
    return transform();
  auto changed = [&] {
    return std::exchange(hash, hashIdentity(module)) != hash;
  };
  if (changed() && !converting)
    noteChange({});

  Operation *root = getPatternRoot(action);
  StringRef op = root ? root->getName().getStringRef() : "";
  // Signatures and constants are converted along with whatever went wrong.
  bool isIncidental =
      root && (isa<FunctionOpInterface>(root) || reduce::isConstant(root) ||
               root->hasTrait<OpTrait::ReturnLike>());
  bool isConversion = !converting && action.getTag() == "apply-conversion";
  if (isConversion)
    converting.emplace();
  patternDepth += root != nullptr;
  transform();
  patternDepth -= root != nullptr;

  if (isConversion) {
    changed();
    // Casts and masks mostly carry a value to the op that matters, or from it.
    auto isCarrier = [](const auto &step) {
      return llvm::is_contained(
          {"arith.extsi", "arith.extui", "arith.trunci", "arith.andi"},
          step.second.op);
    };
    if (!llvm::all_of(*converting, isCarrier))
      std::erase_if(*converting, isCarrier);
    noteChange(converting->size() == 1 ? converting->begin()->second : Blame());
    converting.reset();
  } else if (changed()) {
    Blame step;
    if (root)
      step = {.pattern = getPatternName(print(action), op), .op = op.str()};
    if (!converting)
      noteChange(step);
    else if (root && !isIncidental)
      converting->try_emplace(step.pattern, step);
  }
}

/// Folding is no action, so the folds are tried here, one after another, on the
/// last program that was right.
Blame Watcher::findFold() {
  SmallVector<Operation *> ops;
  lastRight->walk([&](Operation *op) {
    if (op->getParentOp() && !reduce::isConstant(op))
      ops.push_back(op);
  });
  for (Operation *op : ops) {
    std::string name = op->getName().getStringRef().str();
    SmallVector<Value> folded;
    if (failed(OpBuilder(op).tryFold(op, folded)))
      continue;
    if (!folded.empty()) {
      op->replaceAllUsesWith(folded);
      op->erase();
    }
    if (isWrong(*lastRight) == true) {
      if (isWrong(*lastRight, /*exactly=*/true) == true)
        return {.pattern = "fold of " + name, .op = name};
      break;
    }
  }
  return {};
}

Blame Watcher::conclude() {
  if (culprit && !culprit->pattern.empty())
    return *culprit;
  return findFold();
}

} // namespace

Blame blamePattern(Trial &trial, ModuleOp before, StringRef function,
                   const Fault &fault) {
  if (trial.lab.host.opt || trial.lab.host.lower ||
      (!fault.counterexample && fault.verdict != Verdict::InvalidIR) ||
      reduce::countOps(before) > maxOpsToBlame)
    return {};
  MLIRContext *context = before.getContext();
  ScopedDiagnosticHandler quiet(context, [](Diagnostic &) {});
  Watcher watcher(trial, before, function, fault);
  context->registerActionHandler(std::ref(watcher));
  auto output = trial.transform(before, trial.lab.passTime);
  context->registerActionHandler(nullptr);
  llvm::consumeError(output.takeError());
  return watcher.conclude();
}

void ActivePattern::fill(Blame &blame) const {
  if (!*op)
    return;
  blame.pattern = getPatternName(pattern, op);
  blame.op = op;
}

void watchActivePattern(MLIRContext &context, ActivePattern &active) {
  context.registerActionHandler(
      [&active](function_ref<void()> transform, const tracing::Action &action) {
        Operation *root = getPatternRoot(action);
        if (!root || *active.op)
          return transform();
        snprintf(active.pattern, sizeof active.pattern, "%s",
                 print(action).c_str());
        snprintf(active.op, sizeof active.op, "%s",
                 root->getName().getStringRef().str().c_str());
        transform();
        *active.op = 0;
      });
}

} // namespace lockstep
