// Symptoms and causes.

#include "fuzz/triage/Group.h"

#include "fuzz/triage/Triage.h"

#include "llvm/Support/Regex.h"

using namespace mlir;

namespace lockstep {
namespace {

/// Whether a frame is one that many faults pass through: a nameless one, whose
/// address changes with each build, or one of MLIR's plumbing.
bool isCommonFrame(StringRef frame) {
  static const llvm::Regex plumbing(
      "^((llvm|std|lockstep)::|mlir::Diagnostic|mlir::(arith|func)::.*::verify|"
      "_|main$|mlir::(detail|impl)::|"
      "mlir::(Op|Operation|OperationState|OpBuilder|Value|ValueRange|Block|"
      "Region|"
      "[A-Za-z]*(Type|Attr|Attribute|Interface|Rewriter)|RewriterBase|"
      "MLIRContext|PassManager|PatternApplicator|DataFlowSolver)::|"
      "mlir::(verify|apply(Op)?PatternsGreedily)$)");
  return frame.contains('@') || plumbing.match(frame);
}

/// A message without its location, types and numbers.
std::string generalize(StringRef message) {
  static const llvm::Regex location("^[^ ]*:[0-9]+:[0-9]+: (error: )?");
  std::string text = location.sub("", message.split('\n').first);
  std::string general;
  StringRef rest = text;
  while (!rest.empty()) {
    if (rest.front() == '\'' && !StringRef(general).ends_with("n") &&
        rest.drop_front().contains('\'')) {
      auto [quoted, tail] = rest.drop_front().split('\'');
      general += tail.starts_with(" op") ? ("'" + quoted + "'").str() : "_";
      rest = tail;
    } else if (rest.front() == '<' && rest.contains('>')) {
      general += "<_>";
      rest = rest.substr(rest.rfind('>') + 1);
    } else if (llvm::isDigit(rest.front())) {
      general += '_';
      rest = rest.drop_while(llvm::isAlnum);
    } else {
      general += rest.front();
      rest = rest.drop_front();
    }
  }
  for (size_t at; (at = general.find("_, _")) != std::string::npos;)
    general.erase(at, 3);
  return general.substr(0, 160);
}

/// A verifier's complaint, without the op that it happened to meet first.
StringRef withoutOp(StringRef complaint) {
  auto [op, rest] = complaint.split("' op ");
  return rest.empty() ? complaint : rest;
}

} // namespace

std::string getManner(const PassFailure &failure) {
  StringRef message = failure.message;
  if (failure.verdict == Verdict::InvalidIR)
    return message.contains("cannot be used as a")
               ? "no affine symbol or dimension"
               : withoutOp(generalize(message)).str();
  if (failure.verdict == Verdict::Hang ||
      message == Death{.cause = Death::Cause::OutOfMemory}.describe())
    return runaway.str();
  if (failure.verdict != Verdict::Crash)
    return "";
  if (size_t at = message.find("Assertion "); at != StringRef::npos)
    return message.substr(at).str();
  if (message.starts_with("LLVM ERROR") || message.starts_with("UNREACHABLE"))
    return generalize(message);
  auto own = llvm::find_if_not(failure.frames, isCommonFrame);
  if (own == failure.frames.end())
    return "";
  return (own == failure.frames.begin() ? "in " : "under ") + *own;
}

std::string getManner(const Judgement &judgement) {
  if (judgement.verdict == Verdict::Conditional)
    return llvm::join(getNames(judgement.needs), ",");
  if (!judgement.counterexample)
    return "";
  switch (judgement.counterexample->broke) {
  case Counterexample::Broke::Definedness:
    return ("undefined: " + judgement.counterexample->got.reason).str();
  case Counterexample::Broke::Termination:
    return "endless";
  case Counterexample::Broke::Poison:
    return "poison";
  default:
    return wrongValue.str();
  }
}

std::string getSymptom(StringRef passes, const Fault &fault,
                       const Blame &blame) {
  std::string symptom =
      (passes + " " + getName(fault.verdict) + " " + fault.manner).str();
  if (!blame.pattern.empty() && fault.verdict == Verdict::Miscompile)
    symptom += " by " + blame.pattern + " on " + blame.op;
  return symptom;
}

std::string getSymptom(const Pipeline &pipeline, const Death &death) {
  return getSymptom(pipeline.getNames(), Fault::of(death));
}

std::string getSymptom(const Pipeline &pipeline, const PassFailure &failure) {
  return getSymptom(pipeline.getNames(), Fault::of(failure));
}

std::string getCause(const Examined &reduced) {
  const Fault &fault = reduced.fault;
  const Blame &blame = reduced.finding.blame;
  // Many passes share patterns and folds, so one that is to blame stands for
  // the pass. The patterns that lower affine ops share their arithmetic.
  bool byPass = blame.pattern.empty() || fault.isRunaway() ||
                fault.verdict == Verdict::Conditional ||
                (StringRef(blame.pattern).ends_with("Lowering") &&
                 StringRef(reduced.shape).contains("div"));
  std::string culprit = byPass ? blame.pass : blame.pattern;
  llvm::replace(culprit, ' ', '-');
  if (fault.isRunaway())
    return culprit + " " + runaway.str();
  std::string detail =
      fault.verdict == Verdict::Miscompile ? reduced.shape : fault.manner;
  if (fault.manner == erraticCrash)
    detail.clear();
  // A function that crashes does so whoever calls it.
  auto [where, function] = StringRef(fault.manner).split(' ');
  if (fault.verdict == Verdict::Crash && function.contains("::") &&
      !function.contains("verify") &&
      (where == "in" || (where == "under" && byPass))) {
    auto [scope, name] = function.rsplit("::");
    StringRef owner = scope.substr(scope.rfind(':') + 1);
    bool isClass = !owner.empty() && llvm::isUpper(owner.front());
    culprit = isClass ? (owner + "." + name).str() : name.str();
    detail.clear();
  }
  // The complaint depends on what happens to use the broken value. But to
  // overlook a mask is a fault of its own, which a pass's patterns share.
  if (fault.verdict == Verdict::InvalidIR &&
      StringRef(fault.reason).contains("'vector.mask' op"))
    std::tie(culprit, detail) = std::pair(blame.pass, "inside vector.mask");
  else if (fault.verdict == Verdict::InvalidIR && !byPass)
    detail = "on " + blame.op;
  return culprit + " " + getName(fault.verdict).str() +
         (detail.empty() ? "" : ": ") + detail;
}

bool isTelling(Operation *op) {
  return !isa<ModuleOp, FunctionOpInterface>(op) &&
         !op->hasTrait<OpTrait::ConstantLike>() &&
         !op->hasTrait<OpTrait::IsTerminator>();
}

std::vector<std::string> getTellingOps(Operation *program) {
  std::set<std::string> names;
  program->walk([&](Operation *op) {
    if (isTelling(op))
      names.insert(op->getName().getStringRef().str());
  });
  return {names.begin(), names.end()};
}

} // namespace lockstep
