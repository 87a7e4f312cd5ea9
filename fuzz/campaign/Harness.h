// Runs cases: makes the program, runs the pass, and compares.

#ifndef LOCKSTEP_FUZZ_CAMPAIGN_HARNESS_H
#define LOCKSTEP_FUZZ_CAMPAIGN_HARNESS_H

#include "fuzz/campaign/Batcher.h"
#include "fuzz/campaign/Catalogue.h"
#include "fuzz/campaign/Feedback.h"
#include "fuzz/campaign/Patterns.h"
#include "fuzz/campaign/Plan.h"
#include "fuzz/case/Case.h"
#include "fuzz/check/Checker.h"
#include "fuzz/triage/Finding.h"

#include <atomic>

namespace lockstep {

/// Says whose fault it is if the process dies.
enum class Phase : uint8_t {
  /// Lockstep's own code.
  Own,
  /// The pass under test, or the verifier after it.
  Pass,
  /// The user's `--lower` pipeline.
  Lower,
  /// The prover.
  Prove,
  /// A pass again, in an experiment that the case can do without.
  Rerun,
  /// Waiting for another process, which has limits of its own.
  Wait,
};

/// What a process is doing, for another to read while it runs or after it dies.
struct Breadcrumb {
  void enter(Phase next) {
    phase.store(next, std::memory_order_relaxed);
    moves.store(moves.load(std::memory_order_relaxed) + 1,
                std::memory_order_relaxed);
  }
  void setInput(llvm::StringRef bytes) {
    reachedPass = false;
    size = bytes.size();
    llvm::copy(bytes, input);
  }
  llvm::StringRef getInput() const { return {input, size}; }

  std::atomic<Phase> phase;
  /// Grows for as long as the process makes progress.
  std::atomic<uint64_t> moves;
  bool reachedPass;
  /// Of the latest pass: how many feeders ran before it, its target, and the
  /// ops that it was given.
  unsigned step, target;
  OpSet ops;

private:
  size_t size;
  char input[maxCaseSize];
};

struct CaseResult {
  /// False if it was skipped, or if its program could not be made.
  bool ran = false;
  bool changed = false;
  Judgement judgement;
  std::optional<PassFailure> failure;
  /// How many feeders had succeeded, and the target that came next.
  unsigned step = 0, target = 0;
  /// That target's input, where it was kept.
  mlir::ModuleOp source;
};

/// Owns a context, and all that is worth reusing in it.
class Harness {
public:
  /// All references must outlive it. Each pipeline of a case must be one of the
  /// plan's.
  Harness(const Toolkit &toolkit, const PassHost &host, const Plan &plan,
          CheckOptions options, bool feedback, Breadcrumb &breadcrumb);

  /// Does now what each first case would, so that forks need not repeat it.
  llvm::Error warmUp();

  /// Runs a case in this process, in place: it neither clones nor prints. A
  /// pass is not run on a program for which `skip` holds.
  using Skip = llvm::function_ref<bool(unsigned target, const OpSet &)>;
  CaseResult run(const Case &input, Skip skip = nullptr);

  /// Runs cases that share their pipelines, in the outside program. `report` is
  /// called for each while the feedback and the checker still describe it.
  using Report = llvm::function_ref<void(size_t index, CaseResult &)>;
  llvm::Error runOutside(llvm::ArrayRef<Case> inputs, Report report);

  /// Tries to prove the last case, which must have been `tested`.
  Judgement prove(std::chrono::milliseconds timeout);

  /// The program that the pipeline after `step` feeders was given. Null if it
  /// cannot be made again.
  mlir::OwningOpRef<mlir::ModuleOp> rebuild(const Case &input, unsigned step);
  /// Runs the case's last pipeline on `module`, as `lockstep::tracePatterns`.
  std::map<std::string, bool> tracePatterns(const Case &input,
                                            mlir::ModuleOp module,
                                            PatternFilter settled);
  /// Whether the last case, which failed in this process, stops failing when
  /// those patterns are switched off.
  bool passesWithout(llvm::ArrayRef<uint32_t> patterns, const Case &input,
                     const CaseResult &result);
  /// The program that the case's last pass was given; empty as above.
  std::string printSource(const Case &input, const CaseResult &result);
  /// A failing case, as triage takes it.
  Finding describe(const Case &input, const CaseResult &result);
  const Pipeline &getPipeline(const Case &input, unsigned step);

  /// How many defined inputs later cases are compared on.
  void setInputs(unsigned count) { checker.options.compare.inputs = count; }

  const Feedback &getFeedback() const { return feedback; }
  size_t getBytesWanted() const { return builder.getBytesWanted(); }

private:
  /// A pipeline, ready to run.
  struct Stage {
    Pipeline pipeline;
    unsigned target = 0;
    uint32_t hash = 0;
    llvm::SmallVector<PassPrecondition, 1> preconditions;
    // One of these is set, unless the outside program lacks an option.
    std::unique_ptr<PassRunner> runner;
    std::optional<Batcher> outside;

    bool admits(mlir::ModuleOp module) const;
  };

  llvm::Error prepare(llvm::StringRef text, Stage &stage);
  Stage &getStage(const Case &input, unsigned step);
  mlir::OwningOpRef<mlir::ModuleOp> build(const Case &input);
  std::optional<Judgement> setSource(const Case &input, mlir::ModuleOp module);
  Judgement checkTarget(const Case &input, mlir::ModuleOp module);
  llvm::Expected<std::vector<Transformed>>
  lowerAll(llvm::ArrayRef<mlir::ModuleOp> modules);
  llvm::Error runOutsideStep(llvm::ArrayRef<Case> inputs, unsigned step,
                             llvm::MutableArrayRef<Transformed> programs,
                             Report report);

  const PassHost &host;
  const Plan &plan;
  Breadcrumb &breadcrumb;
  std::unique_ptr<mlir::MLIRContext> context;
  CaseBuilder builder;
  Feedback feedback;
  Checker checker;
  llvm::StringMap<Stage> stages;
  std::optional<Transformer> lower;
};

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_CAMPAIGN_HARNESS_H
