// Runs cases, in this process or in batches in an outside program.

#include "fuzz/campaign/Harness.h"

#include "fuzz/pipeline/Source.h"
#include "oracle/interpret/Json.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using llvm::Error;
using llvm::Expected;

namespace lockstep {

Harness::Harness(const Toolkit &toolkit, const PassHost &host, const Plan &plan,
                 CheckOptions options, bool useFeedback, Breadcrumb &breadcrumb)
    : host(host), plan(plan), breadcrumb(breadcrumb),
      context(toolkit.makeContext()), builder(toolkit.generators, *context),
      feedback(useFeedback), checker(toolkit.semantics, std::move(options)) {
  Assumptions assumed = checker.options.compare.assumed;
  checker.options.compare = CompareOptions::quick();
  checker.options.compare.assumed = assumed;
  if (host.opt)
    checker.options.outsideDialects = &host.opt->getDialects();
}

bool Harness::Stage::admits(ModuleOp module) const {
  return llvm::all_of(preconditions,
                      [&](PassPrecondition holds) { return holds(module); });
}

Error Harness::prepare(StringRef text, Stage &stage) {
  stage.target = *plan.findTarget(text);
  stage.hash = hashName(plan.targets[stage.target].name);
  if (Error error = host.resolve(text).moveInto(stage.pipeline))
    return error;
  for (const Pipeline::Step &step : stage.pipeline.steps)
    if (PassPrecondition precondition = getPrecondition(step.name))
      stage.preconditions.push_back(precondition);
  if (host.opt)
    return Batcher::create(host, stage.pipeline, *context)
        .moveInto(stage.outside);
  return PassRunner::create(stage.pipeline, *context).moveInto(stage.runner);
}

Harness::Stage &Harness::getStage(const Case &input, unsigned step) {
  StringRef text = input.getPipeline(step);
  auto [entry, isNew] = stages.try_emplace(text);
  // Only an outside program can refuse a variant; those of this process were
  // all prepared by `warmUp`.
  if (isNew)
    llvm::consumeError(prepare(text, entry->second));
  return entry->second;
}

const Pipeline &Harness::getPipeline(const Case &input, unsigned step) {
  return getStage(input, step).pipeline;
}

Error Harness::warmUp() {
  if (host.lower)
    if (Error error =
            Transformer::create(host, *host.lower, *context).moveInto(lower))
      return error;
  if (host.opt)
    return Error::success();
  for (const Target &target : plan.targets)
    for (const std::string &variant : target.variants)
      if (Error error = prepare(variant, stages[variant]))
        return error;

  // A pass sets itself up on its first run, and again whenever dialects have
  // joined since. Only upstream's passes are trusted not to crash here.
  auto isUpstream = [](const Pipeline::Step &step) {
    return findInCatalogue(step.name);
  };
  OwningOpRef<ModuleOp> empty = ModuleOp::create(UnknownLoc::get(&*context));
  for (int round = 0; round < 2; ++round)
    for (const Target &target : plan.targets)
      for (const std::string &variant : target.variants)
        if (Stage &stage = stages[variant];
            llvm::all_of(stage.pipeline.steps, isUpstream))
          stage.runner->run(*empty);
  return Error::success();
}

OwningOpRef<ModuleOp> Harness::build(const Case &input) {
  breadcrumb.enter(Phase::Own);
  return llvm::expectedToOptional(builder.build(input)).value_or(nullptr);
}

static Judgement unsupported(const Twine &reason) {
  return {Verdict::Unsupported, reason.str()};
}

static FunctionOpInterface findEntry(const Case &input, ModuleOp module) {
  FunctionOpInterface entry =
      input.function.empty() ? nullptr : findFunction(module, input.function);
  return entry && !entry.isExternal() ? entry : nullptr;
}

/// `module` is null if it could not be lowered.
std::optional<Judgement> Harness::setSource(const Case &input,
                                            ModuleOp module) {
  FunctionOpInterface entry = module ? findEntry(input, module) : nullptr;
  if (!entry)
    return unsupported("the source has no function to compare");
  return checker.setSource(entry);
}

Judgement Harness::checkTarget(const Case &input, ModuleOp module) {
  FunctionOpInterface entry = module ? findEntry(input, module) : nullptr;
  if (!entry)
    return unsupported("the target has no function to compare");
  checker.options.compare.seed = hashName(input.body) + input.edit;
  return checker.checkTarget(entry).judgement;
}

Expected<std::vector<Transformed>>
Harness::lowerAll(ArrayRef<ModuleOp> modules) {
  breadcrumb.enter(host.opt ? Phase::Wait : Phase::Lower);
  Expected<std::vector<Transformed>> lowered = lower->runAll(modules);
  if (lowered)
    for (Transformed &each : *lowered)
      if (each.failure)
        each.after = nullptr;
  breadcrumb.enter(Phase::Own);
  return lowered;
}

/// Invalid IR may point to what the pass has freed, so destroying it would
/// damage the heap. It is leaked, until the worker retires.
static void discard(OwningOpRef<ModuleOp> module,
                    const std::optional<PassFailure> &failure) {
  if (failure && failure->verdict == Verdict::InvalidIR)
    module.release();
}

CaseResult Harness::run(const Case &input, Skip skip) {
  CaseResult result;
  OwningOpRef<ModuleOp> module = build(input);
  if (!module)
    return result;
  std::vector<Transformed> lowered;
  auto getMeaning = [&]() -> ModuleOp {
    if (!lower)
      return *module;
    lowered = llvm::cantFail(lowerAll(*module));
    return lowered.front().after.get();
  };

  std::optional<Judgement> untranslated;
  for (;; ++result.step) {
    bool isLast = result.step == input.feeders.size();
    Stage &stage = getStage(input, result.step);
    result.target = stage.target;
    if (!stage.admits(*module)) {
      result.ran = true;
      result.judgement = {Verdict::Rejected, "a precondition does not hold"};
      return result;
    }
    if (isLast)
      untranslated = setSource(input, getMeaning());
    feedback.begin(*module, stage.hash);
    if (skip && skip(stage.target, feedback.getSourceOps()))
      return result;

    breadcrumb.step = result.step;
    breadcrumb.target = stage.target;
    breadcrumb.ops = feedback.getSourceOps();
    breadcrumb.reachedPass = true;
    breadcrumb.enter(Phase::Pass);
    result.failure = stage.runner->run(*module);
    if (result.failure || isLast)
      break;
    breadcrumb.enter(Phase::Own);
  }

  result.ran = true;
  if (result.failure) {
    discard(std::move(module), result.failure);
    breadcrumb.enter(Phase::Own);
    result.judgement = {result.failure->verdict, result.failure->message};
    return result;
  }
  breadcrumb.enter(Phase::Own);
  result.changed = feedback.end(*module);
  if (!result.changed)
    result.judgement.verdict = Verdict::Unchanged;
  else if (untranslated)
    result.judgement = std::move(*untranslated);
  else
    result.judgement = checkTarget(input, getMeaning());
  return result;
}

static bool isSame(ModuleOp before, ModuleOp after) {
  return OperationEquivalence::isEquivalentTo(
      before, after, OperationEquivalence::IgnoreLocations);
}

/// Replaces each program that is still in the running with the step's output.
Error Harness::runOutsideStep(ArrayRef<Case> inputs, unsigned step,
                              MutableArrayRef<Transformed> programs,
                              Report report) {
  breadcrumb.enter(Phase::Wait);
  Stage &stage = getStage(inputs.front(), step);
  bool isLast = step == inputs.front().feeders.size();
  SmallVector<size_t> indices;
  SmallVector<ModuleOp> sources;
  for (auto [index, program] : llvm::enumerate(programs)) {
    if (!program.after)
      continue;
    if (stage.outside && stage.admits(*program.after)) {
      indices.push_back(index);
      sources.push_back(*program.after);
      continue;
    }
    CaseResult result{.ran = stage.outside.has_value(),
                      .judgement = {Verdict::Rejected}};
    report(index, result);
    program = {};
  }
  if (sources.empty())
    return Error::success();

  std::vector<Transformed> outputs;
  if (Error error = stage.outside->runAll(sources).moveInto(outputs))
    return error;
  breadcrumb.enter(Phase::Own);

  // Each changed case has two entries: its source, then its target.
  SmallVector<ModuleOp> pairs;
  SmallVector<bool> changed;
  for (auto [source, output] : llvm::zip(sources, outputs)) {
    changed.push_back(isLast && !output.failure &&
                      !isSame(source, *output.after));
    if (changed.back())
      pairs.append({source, *output.after});
  }
  std::vector<Transformed> lowered;
  if (lower && !pairs.empty()) {
    if (Error error = lowerAll(pairs).moveInto(lowered))
      return error;
    for (auto [module, each] : llvm::zip(pairs, lowered))
      module = each.after.get();
  }

  ArrayRef<ModuleOp> pair = pairs;
  for (auto [index, source, output, isChanged] :
       llvm::zip(indices, sources, outputs, changed)) {
    breadcrumb.enter(Phase::Own);
    CaseResult result{true,           isChanged, {Verdict::Unchanged},
                      output.failure, step,      stage.target,
                      source};
    feedback.begin(source, stage.hash);
    if (output.failure) {
      result.judgement = {output.failure->verdict, output.failure->message};
    } else if (isChanged) {
      feedback.end(*output.after);
      std::optional<Judgement> untranslated = setSource(inputs[index], pair[0]);
      result.judgement =
          untranslated ? *untranslated : checkTarget(inputs[index], pair[1]);
      pair = pair.drop_front(2);
    }
    if (isLast || output.failure)
      report(index, result);
    programs[index] = output.failure ? Transformed() : std::move(output);
  }
  return Error::success();
}

Error Harness::runOutside(ArrayRef<Case> inputs, Report report) {
  std::vector<Transformed> programs;
  for (const Case &input : inputs)
    programs.push_back({build(input)});
  for (unsigned step = 0; step <= inputs.front().feeders.size(); ++step)
    if (Error error = runOutsideStep(inputs, step, programs, report))
      return error;
  return Error::success();
}

Judgement Harness::prove(std::chrono::milliseconds timeout) {
  breadcrumb.enter(Phase::Prove);
  Proof proof = lockstep::prove(checker.getSource(), checker.getTarget(),
                                {timeout, checker.options.compare.assumed});
  breadcrumb.enter(Phase::Own);
  return std::move(proof.judgement);
}

OwningOpRef<ModuleOp> Harness::rebuild(const Case &input, unsigned step) {
  OwningOpRef<ModuleOp> module = build(input);
  for (unsigned done = 0; module && done < step; ++done) {
    breadcrumb.enter(Phase::Rerun);
    if (getStage(input, done).runner->run(*module))
      module = nullptr;
  }
  breadcrumb.enter(Phase::Own);
  return module;
}

std::map<std::string, bool> Harness::tracePatterns(const Case &input,
                                                   ModuleOp module,
                                                   PatternFilter settled) {
  breadcrumb.enter(Phase::Rerun);
  std::map<std::string, bool> patterns =
      lockstep::tracePatterns(module, settled, [&] {
        getStage(input, input.feeders.size()).runner->run(module);
      });
  breadcrumb.enter(Phase::Own);
  return patterns;
}

bool Harness::passesWithout(ArrayRef<uint32_t> patterns, const Case &input,
                            const CaseResult &result) {
  if (patterns.empty() || host.opt || lower)
    return false;
  OwningOpRef<ModuleOp> module = rebuild(input, result.step);
  if (!module)
    return false;
  breadcrumb.enter(Phase::Rerun);
  std::optional<PassFailure> failure;
  bool mattered = runWithoutPatterns(*context, patterns, [&] {
    failure = getStage(input, result.step).runner->run(*module);
  });
  const auto &counterexample = result.judgement.counterexample;
  if (!mattered || failure || !counterexample) {
    discard(std::move(module), failure);
    breadcrumb.enter(Phase::Own);
    return mattered && (!failure || failure->verdict == Verdict::Rejected);
  }
  breadcrumb.enter(Phase::Own);
  llvm::SaveAndRestore first(checker.options.compare.first,
                             ArrayRef(counterexample->input));
  return checkTarget(input, *module).verdict != Verdict::Miscompile;
}

std::string Harness::printSource(const Case &input, const CaseResult &result) {
  if (result.source)
    return printModule(result.source);
  OwningOpRef<ModuleOp> module = rebuild(input, result.step);
  return module ? printModule(*module) : "";
}

Finding Harness::describe(const Case &input, const CaseResult &result) {
  const Judgement &judgement = result.judgement;
  Finding finding;
  finding.kind = judgement.verdict;
  finding.reason = judgement.reason;
  finding.needs = judgement.needs;
  finding.pipeline = getPipeline(input, result.step).str();
  finding.function = input.function;
  finding.indexWidth = checker.options.indexWidth;
  finding.assumed = checker.options.compare.assumed;
  if (judgement.counterexample)
    finding.input =
        llvm::formatv("{0}", storeInput(judgement.counterexample->input));
  finding.before = printSource(input, result);
  return finding;
}

} // namespace lockstep
