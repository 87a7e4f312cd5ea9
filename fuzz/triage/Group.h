// Decides which failures are one and the same.

#ifndef LOCKSTEP_FUZZ_TRIAGE_GROUP_H
#define LOCKSTEP_FUZZ_TRIAGE_GROUP_H

#include "fuzz/triage/Examine.h"

namespace lockstep {

/// How a case fails, without what is particular to its program: the assertion
/// or top frames, the verifier's complaint, or the kind of difference.
std::string getManner(const PassFailure &failure);
std::string getManner(const Judgement &judgement);

/// What can be said of a failure without reducing it. Different causes may
/// share a symptom.
std::string getSymptom(llvm::StringRef passes, const Fault &fault,
                       const Blame &blame = {});

/// Sets the cause of a reduced case. Its first word names the culprit.
llvm::Error setCause(Lab &lab, Examined &reduced);

/// The names of the ops that the fault may depend on.
std::vector<std::string> getTellingOps(mlir::ModuleOp program);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_TRIAGE_GROUP_H
