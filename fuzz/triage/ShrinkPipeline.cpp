// Finds the passes and options that a fault needs.

#include "fuzz/triage/Examine.h"

#include "mlir/Pass/PassRegistry.h"

using llvm::Error;
using llvm::Expected;

namespace lockstep {
namespace {

/// Gives `failing` the new pipeline, if it fails alike with that.
bool adopt(Lab &lab, Examined &failing, const Pipeline &pipeline,
           bool sameOutput = false) {
  Finding candidate = failing.finding;
  candidate.pipeline = pipeline.str();
  // A pass may refuse to be built without an option.
  std::optional<Examined> examined =
      llvm::expectedToOptional(examine(lab, candidate, Depth::Verdict));
  if (!examined || !examined->fault.isLike(failing.fault))
    return false;
  // Without an option, a pass may take another path, to another fault.
  if (sameOutput && failing.fault.differs() &&
      examined->finding.after != failing.finding.after)
    return false;
  examined->shape = failing.shape;
  examined->fault.manner = failing.fault.manner;
  failing = std::move(*examined);
  return true;
}

/// Runs the steps one by one, and stops at the first that fails by itself.
Error isolateStep(Lab &lab, Examined &failing, const Pipeline &pipeline) {
  Finding stage = failing.finding;
  for (size_t step = 0; step < pipeline.steps.size(); ++step) {
    stage.pipeline = pipeline.slice(step, 1).str();
    Expected<Examined> examined = examine(lab, stage, Depth::Verdict);
    // A step may change the signature, so that the input no longer fits.
    if (examined && examined->fault.verdict == Verdict::Error) {
      stage.input = stage.args = "";
      examined = examine(lab, stage, Depth::Verdict);
    }
    if (!examined)
      return examined.takeError();
    if (isFault(examined->fault.verdict) ||
        examined->fault.verdict == failing.fault.verdict) {
      failing = std::move(*examined);
      break;
    }
    if (examined->finding.after.empty())
      break;
    stage.before = examined->finding.after;
  }
  return Error::success();
}

/// The passes that the registered pipelines among the steps stand for.
std::optional<Pipeline> spellOut(Lab &lab, const Pipeline &pipeline) {
  auto isPipeline = [](const Pipeline::Step &step) {
    return mlir::PassPipelineInfo::lookup(step.name);
  };
  if (lab.host.opt || llvm::none_of(pipeline.steps, isPipeline))
    return std::nullopt;
  auto runner =
      llvm::expectedToOptional(PassRunner::create(pipeline, lab.getContext()));
  if (!runner)
    return std::nullopt;
  std::string text;
  llvm::raw_string_ostream os(text);
  (*runner)->getPassManager().printAsTextualPipeline(os);
  return llvm::expectedToOptional(lab.host.resolve(text));
}

/// Tries the pipeline without each element of `getList(pipeline)` in turn.
template <typename GetList>
void dropEach(Lab &lab, Examined &failing, Pipeline &pipeline, size_t least,
              GetList getList) {
  for (size_t index = getList(pipeline).size();
       index-- && getList(pipeline).size() > least;) {
    Pipeline shorter = pipeline;
    getList(shorter).erase(getList(shorter).begin() + index);
    if (adopt(lab, failing, shorter,
              /*sameOutput=*/shorter.steps.size() == pipeline.steps.size()))
      pipeline = shorter;
  }
}

} // namespace

Error shrinkPipeline(Lab &lab, Examined &failing, bool dropOptions) {
  Pipeline pipeline = cantFail(Pipeline::parse(failing.finding.pipeline));
  if (std::optional<Pipeline> passes = spellOut(lab, pipeline);
      passes && adopt(lab, failing, *passes))
    pipeline = *passes;
  if (pipeline.steps.size() > 1) {
    if (Error error = isolateStep(lab, failing, pipeline))
      return error;
    pipeline = cantFail(Pipeline::parse(failing.finding.pipeline));
  }
  dropEach(lab, failing, pipeline, 1,
           [](Pipeline &from) -> auto & { return from.steps; });
  if (dropOptions)
    for (size_t step = 0; step < pipeline.steps.size(); ++step)
      dropEach(lab, failing, pipeline, 0, [&](Pipeline &from) -> auto & {
        return from.steps[step].options;
      });
  // With any step gone the fault is gone, so it shows first after the last.
  if (!pipeline.steps.empty())
    failing.finding.blame.pass = pipeline.steps.back().name;
  return Error::success();
}

} // namespace lockstep
