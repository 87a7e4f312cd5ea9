// Decides which failures are one and the same.

#ifndef LOCKSTEP_FUZZ_TRIAGE_GROUP_H
#define LOCKSTEP_FUZZ_TRIAGE_GROUP_H

#include "fuzz/triage/Examine.h"

namespace lockstep {

/// The manner of a miscompile that shows as a plain difference.
constexpr llvm::StringLiteral wrongValue = "wrong";
/// The manner of a hang, and of a pass that takes all memory.
constexpr llvm::StringLiteral runaway = "runaway";
/// The manner of a crash that strikes in another place each time.
constexpr llvm::StringLiteral erraticCrash = "in varying places";

/// How a case fails, without what is particular to its program: the assertion
/// or innermost frame that is not plumbing, the verifier's complaint, or the
/// kind of difference.
std::string getManner(const PassFailure &failure);
std::string getManner(const Judgement &judgement);

/// What can be said of a failure without reducing it. Different causes may
/// share a symptom.
std::string getSymptom(llvm::StringRef passes, const Fault &fault,
                       const Blame &blame = {});

/// The cause of a reduced case that was examined to the full depth. Its first
/// word names the culprit.
std::string getCause(const Examined &reduced);

/// Whether a fault may depend on `op`: any program has constants and a frame.
bool isTelling(mlir::Operation *op);
/// The names of those in `program`.
std::vector<std::string> getTellingOps(mlir::Operation *program);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_TRIAGE_GROUP_H
