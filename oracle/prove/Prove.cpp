// Decides a pair of programs.

#include "oracle/prove/Prove.h"

#include <z3.h>

namespace lockstep {

Proof prove(const core::Program &source, const core::Program &target,
            const ProveOptions &options) {
  CompareOptions testing;
  testing.assumed = options.assumed;
  Proof proof{Comparer().compare(source, target, testing)};
  if (proof.judgement.verdict == Verdict::Tested) {
    proof.judgement.verdict = Verdict::Unknown;
    proof.judgement.reason = "no proof was found";
  }
  return proof;
}

std::string getSolverVersion() {
  return std::string("Z3 ") + Z3_get_full_version();
}

} // namespace lockstep
