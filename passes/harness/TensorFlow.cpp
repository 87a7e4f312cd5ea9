// Joins the TensorFlow dialects and passes to Lockstep.

#include "passes/harness/TensorFlow.h"

#include "fuzz/toolkit/Toolkit.h"
#include "passes/tensorflow/Register.h"

void lockstep::addTensorFlow(Toolkit &toolkit) {
  registerTensorFlowDialects(toolkit.dialects);
  registerTensorFlowPasses();

  addTFSemantics(toolkit.semantics);
  addTFGSemantics(toolkit.semantics);

  addTFGProfile(toolkit.generators);
  addTFProfile(toolkit.generators);
  addMixedDialectsProfile(toolkit.generators);
  addRankZeroLinalgProfile(toolkit.generators);

  addTFGFamily(toolkit.families);
  addTFFamily(toolkit.families);
  addMixedDialectsFamily(toolkit.families);
  addRankZeroLinalgFamily(toolkit.families);

  for (auto [pass, profile] :
       {std::pair{"tfg-eliminate-passthrough-iter-args", "tfg"},
        {"convert-tf-control-flow-to-scf", "tf"},
        {"tf-order-by-dialect", "mixed-dialects"},
        {"tf-jitrt-detensorize-linalg", "rank-0-linalg"}}) {
    toolkit.generators.fit(pass, {profile});
    toolkit.families.fit(pass, profile);
    toolkit.defaultPipelines.push_back({pass, profile});
  }
}
