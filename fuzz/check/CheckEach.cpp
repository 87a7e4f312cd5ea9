// Remembers the IR before each pass, and compares it with the IR after.

#include "fuzz/check/CheckEach.h"

#include "fuzz/pipeline/Source.h"
#include "oracle/interpret/Json.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"

using namespace lockstep;
using namespace mlir;

namespace {
class CheckEach : public PassInstrumentation {
public:
  CheckEach(const Semantics &semantics, CheckOptions options, bool remarks)
      : checker(semantics, std::move(options)), remarks(remarks) {}

  void runBeforePass(Pass *pass, Operation *op) override;
  void runAfterPass(Pass *pass, Operation *op) override;
  void runAfterPassFailed(Pass *pass, Operation *) override {
    if (pass == running)
      running = nullptr;
  }

private:
  void report(Pass *pass, StringRef function, Location location,
              const Judgement &judgement);

  Checker checker;
  bool remarks;
  /// The pipelines that a pass runs inside itself are checked as part of it.
  Pass *running = nullptr;
  std::optional<OperationFingerPrint> fingerprint;
  /// Of a pass on a module. A copy of one function would be cut off from its
  /// callees, so that is kept translated, in `checker`.
  OwningOpRef<Operation *> copy;
  std::optional<Judgement> untranslated;
};
} // namespace

static FunctionOpInterface findFunctionAround(Operation *op) {
  auto function = dyn_cast<FunctionOpInterface>(op);
  return function ? function : op->getParentOfType<FunctionOpInterface>();
}

void CheckEach::runBeforePass(Pass *pass, Operation *op) {
  // An adaptor only hands the nested ops to their own passes.
  if (running || pass->getName().ends_with("OpToOpPassAdaptor"))
    return;
  FunctionOpInterface function = findFunctionAround(op);
  if (function && function.isExternal())
    return;
  running = pass;
  fingerprint.emplace(op);
  copy = function ? nullptr : op->clone();
  if (function)
    untranslated = checker.setSource(function);
}

void CheckEach::runAfterPass(Pass *pass, Operation *op) {
  if (pass != running)
    return;
  running = nullptr;
  if (fingerprint == OperationFingerPrint(op))
    return;
  // The manager's own verifier may be off.
  if (std::optional<std::string> error = findVerifierError(op))
    return report(pass, "", op->getLoc(), {Verdict::InvalidIR, *error});

  if (FunctionOpInterface function = findFunctionAround(op))
    return report(pass, function.getName(), function.getLoc(),
                  untranslated ? *untranslated
                               : checker.checkTarget(function).judgement);
  SymbolTableCollection tables;
  for (FunctionPair &pair : pairFunctions(*copy, op)) {
    if (isUnchanged(pair, tables))
      continue;
    untranslated = checker.setSource(pair.before);
    report(pass, pair.name, pair.before.getLoc(),
           untranslated ? *untranslated
                        : checker.checkTarget(pair.after).judgement);
  }
}

void CheckEach::report(Pass *pass, StringRef function, Location location,
                       const Judgement &judgement) {
  bool faulty = isFault(judgement.verdict);
  if (!faulty && !remarks)
    return;
  InFlightDiagnostic message =
      faulty ? emitError(location) : emitRemark(location);
  message << getName(judgement.verdict) << ": ";
  if (!function.empty())
    message << "@" << function << " ";
  message << "after "
          << (pass->getArgument().empty() ? pass->getName()
                                          : pass->getArgument())
          << ": " << judgement.reason;
  if (judgement.counterexample)
    message << ", with "
            << describeInput(judgement.counterexample->input,
                             checker.getSource().signature);
  if (faulty)
    signalPassFailure(pass);
}

void lockstep::checkEachPass(PassManager &manager, const Semantics &semantics,
                             CheckOptions options, bool remarks) {
  manager.getContext()->disableMultithreading();
  manager.addInstrumentation(
      std::make_unique<CheckEach>(semantics, std::move(options), remarks));
}
