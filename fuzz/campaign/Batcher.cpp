// Packs programs into groups, and unpacks what the outside program returns.

#include "fuzz/campaign/Batcher.h"

using namespace mlir;
using llvm::Error;
using llvm::Expected;

namespace lockstep {

static constexpr size_t groupSize = 8;
/// Passes that are run on a module, but do not care what is around it.
static constexpr StringRef localPasses[] = {"canonicalize", "cse", "sccp",
                                            "loop-invariant-code-motion",
                                            "control-flow-sink"};

Expected<Batcher> Batcher::create(const PassHost &host,
                                  const Pipeline &pipeline,
                                  MLIRContext &context) {
  Batcher batcher;
  if (Error error =
          Transformer::create(host, pipeline, context).moveInto(batcher.single))
    return error;
  Pipeline nested = pipeline;
  for (Pipeline::Step &step : nested.steps) {
    if (step.anchors.empty() && !llvm::is_contained(localPasses, step.name))
      return batcher;
    step.anchors.insert(step.anchors.begin(),
                        ModuleOp::getOperationName().str());
  }
  if (Error error =
          Transformer::create(host, nested, context).moveInto(batcher.grouped))
    return error;
  return batcher;
}

Error Batcher::runGroups(ArrayRef<ModuleOp> programs,
                         MutableArrayRef<Transformed> results) {
  SmallVector<ModuleOp> packed;
  for (auto [index, program] : llvm::enumerate(programs)) {
    if (index % groupSize == 0)
      packed.push_back(
          ModuleOp::create(UnknownLoc::get(program->getContext())));
    packed.back().push_back(program);
  }
  Expected<std::vector<Transformed>> outputs = grouped->runAll(packed);
  for (ModuleOp program : programs)
    program->remove();
  for (ModuleOp group : packed)
    group.erase();
  if (!outputs)
    return outputs.takeError();

  for (auto [index, output] : llvm::enumerate(*outputs)) {
    auto places = results.drop_front(index * groupSize).take_front(groupSize);
    SmallVector<ModuleOp> members;
    if (!output.failure)
      llvm::append_range(members, output.after->getOps<ModuleOp>());
    ++groups;
    if (members.size() != places.size()) {
      ++failedGroups;
      continue;
    }
    for (auto [member, place] : llvm::zip(members, places)) {
      member->remove();
      place.after = member;
    }
  }
  return Error::success();
}

Expected<std::vector<Transformed>>
Batcher::runAll(ArrayRef<ModuleOp> programs) {
  std::vector<Transformed> results(programs.size());
  // Where many groups fail, they cost more than they save.
  if (grouped && failedGroups <= 2 + groups / 4)
    if (Error error = runGroups(programs, results))
      return error;

  SmallVector<ModuleOp> rest;
  SmallVector<Transformed *> places;
  for (auto [program, result] : llvm::zip(programs, results)) {
    if (!result.after) {
      rest.push_back(program);
      places.push_back(&result);
    }
  }
  if (rest.empty())
    return results;
  Expected<std::vector<Transformed>> outputs = single.runAll(rest);
  if (!outputs)
    return outputs;
  for (auto [place, output] : llvm::zip(places, *outputs))
    *place = std::move(output);
  return results;
}

} // namespace lockstep
