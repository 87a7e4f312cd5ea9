// Looks for differences that take many iterations to show.

#ifndef LOCKSTEP_ORACLE_PROVE_SEARCH_DEEP_H
#define LOCKSTEP_ORACLE_PROVE_SEARCH_DEEP_H

#include "oracle/interpret/Run.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace lockstep::prover {

/// What failed proofs leave behind.
struct Clues {
  /// Inputs under which the solver found some state, reachable or not, to break
  /// an induction. The likeliest come first.
  std::vector<Input> inputs;
  /// The numbers in those states.
  std::vector<int64_t> numbers;
};

/// Offers inputs that drive loops past the programs' constants and the numbers
/// in `clues`, shortest first, each with a step budget. Stops when `tryInput`
/// gives false.
void proposeLongRuns(
    const core::Program &source, const core::Program &target,
    const Clues &clues,
    llvm::function_ref<bool(const Input &, uint64_t)> tryInput);

} // namespace lockstep::prover

#endif // LOCKSTEP_ORACLE_PROVE_SEARCH_DEEP_H
