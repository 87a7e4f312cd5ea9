// Where failing cases are run again: what all steps of triage share.

#ifndef LOCKSTEP_FUZZ_TRIAGE_LAB_H
#define LOCKSTEP_FUZZ_TRIAGE_LAB_H

#include "fuzz/check/Checker.h"
#include "fuzz/pipeline/Transformer.h"
#include "fuzz/toolkit/Toolkit.h"
#include "fuzz/triage/Finding.h"

namespace lockstep {

/// A hang costs its limit at each step, so only the last step waits longer.
constexpr std::chrono::milliseconds quickPassTime{500};

class Lab {
public:
  Lab(const Toolkit &toolkit, const PassHost &host)
      : toolkit(toolkit), host(host), passTime(host.limits.time) {}

  /// Loads the dialects that `finding` needs in this process, so that no child
  /// has to. Without this, a child starts as bare as a new `mlir-opt`.
  void warm(const Finding &finding);
  mlir::MLIRContext &getContext();
  /// The version of the MLIR whose passes run.
  std::string getMlirVersion() const;

  const Toolkit &toolkit;
  const PassHost &host;
  /// The processor time after which a pass in this process has hung.
  std::chrono::milliseconds passTime;

private:
  std::unique_ptr<mlir::MLIRContext> context;
  unsigned timesWarmed = 0;
};

/// How a case fared.
struct Fault {
  /// Any verdict.
  Verdict verdict = Verdict::Unknown;
  /// Equal for cases of one verdict that fail in the same way.
  std::string manner;
  std::string reason;
  Assumptions needs = 0;
  std::optional<Counterexample> counterexample;
  /// For a crash, innermost first.
  std::vector<std::string> frames;

  static Fault of(const PassFailure &failure);
  static Fault of(const Death &death);
  static Fault of(Judgement judgement);

  /// Whether the program's meaning, and not the pass's own run, went wrong.
  bool differs() const {
    return verdict == Verdict::Miscompile || verdict == Verdict::Conditional;
  }
  bool isFinding() const { return isFault(verdict) || differs(); }
  /// The pass ran out of time or of memory: which, depends on the limits.
  bool isRunaway() const;
  /// Any crash is like an erratic one.
  bool isLike(const Fault &other) const;
};

/// Runs one pipeline and judges its output, in this process.
class Trial {
public:
  /// Takes the pipeline, index width and assumptions from `setting`.
  static llvm::Expected<std::unique_ptr<Trial>> create(Lab &lab,
                                                       const Finding &setting);

  /// In this process, a pass that takes more than `limit` ends it.
  llvm::Expected<std::vector<Transformed>>
  transform(llvm::ArrayRef<mlir::ModuleOp> modules,
            std::chrono::milliseconds limit);

  /// Compares `function` on `hint`, bent to fit, and then on other inputs up to
  /// `inputs` in all.
  Fault judge(mlir::ModuleOp before, mlir::ModuleOp after,
              llvm::StringRef function, const Input *hint, unsigned inputs);
  /// The input that `finding` stores or names, if it has one.
  llvm::Expected<std::optional<Input>> loadInput(const Finding &finding,
                                                 mlir::ModuleOp before);
  /// Bounds the runs of later calls, where `steps` were enough for the fault.
  void limitSteps(uint64_t steps);
  /// Of the last source that was judged.
  const core::Signature &getSignature() const {
    return checker.getSource().signature;
  }

  Lab &lab;
  Translation translation;
  /// Set while a pipeline runs. It may point into `Shared` memory.
  bool *inPass = &ownInPass;

private:
  Trial(Lab &lab, const Finding &setting, Transformer transformer);
  /// Sets the checker's source, and lowers `module` first if the host says to.
  std::optional<Judgement> setSource(mlir::ModuleOp module,
                                     llvm::StringRef function);
  mlir::ModuleOp lower(mlir::ModuleOp module,
                       mlir::OwningOpRef<mlir::ModuleOp> &owner);

  Transformer transformer;
  std::optional<Transformer> lowering;
  Checker checker;
  mlir::OwningOpRef<mlir::ModuleOp> loweredSource;
  bool ownInPass = false;
};

/// Ends this process, in a way that `Fault::of` calls a hang, if it uses more
/// than `limit` of processor time while this lives. Unlike a limit on the
/// clock, that does not depend on what else the machine is doing. A process
/// that sleeps for as long has hung too.
class TimeLimit {
public:
  explicit TimeLimit(std::chrono::milliseconds limit) { set(limit); }
  TimeLimit(const TimeLimit &) = delete;
  ~TimeLimit() { set({}); }

private:
  static void set(std::chrono::milliseconds limit);
};

/// The stored form of an input, as text.
std::string formatStoredInput(const Input &input);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_TRIAGE_LAB_H
