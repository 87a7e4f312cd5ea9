// Finds where two outcomes part.

#ifndef LOCKSTEP_ORACLE_INTERPRET_DIFFERENCE_H
#define LOCKSTEP_ORACLE_INTERPRET_DIFFERENCE_H

#include "oracle/interpret/Compare.h"

namespace lockstep {

/// An outcome, with the program that its events refer to.
struct Behaviour {
  const core::Program &program;
  const Outcome &outcome;
};

struct Difference {
  Counterexample::Broke broke;
  std::string description;
  std::optional<unsigned> result;
  /// The `core::Mark`s that make it doubtful that the source cannot do this.
  uint32_t doubts = 0;
};

/// The least doubtful way in which `got` fails to refine `want`. If `want` is
/// undefined, only its events count, since the last might not have returned.
/// An inexact value may lie anywhere near those of `perturbed`, which are
/// runs of the source with its inexact results pushed to their tolerance.
std::optional<Difference>
findDifference(Behaviour want, Behaviour got,
               llvm::ArrayRef<Outcome> perturbed = {});

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_INTERPRET_DIFFERENCE_H
